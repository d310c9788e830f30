#include "tablebase/syzygy.hpp"

#if defined(IVORY_HAS_FATHOM)

#include <fmt/format.h>
#include <tbprobe.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <memory>
#include <mutex>
#include <set>
#include <utility>

#include "chess/rules.hpp"
#include "chess/square_set.hpp"
#include "platform/muted_stderr.hpp"
#include "tablebase/material.hpp"
#include "tablebase/table_file.hpp"

// Fathom maps each table at its first probe, and Debian's build takes no lock for that. Once a table is
// mapped, its probes write nothing. So a probe goes without a lock if every table that it can reach is
// mapped.

namespace ivory::tablebase {
namespace {

/// What Fathom has open.
struct OpenTables {
    OpenTables(Listing found, std::chrono::milliseconds time_to_verify)
        : listing(std::move(found)), faults(listing.faults), folders(listing, time_to_verify, faults) {}

    Listing listing;
    std::vector<std::string> faults;
    SoundFolders folders;
    int max_men = 0;
    // These two go by Material::index().
    std::set<std::size_t> misread_dtz;
    std::vector<std::atomic<bool>> has_mapped_wdl = std::vector<std::atomic<bool>>(Material::index_count);
};

struct FathomState {
    std::mutex mutex;  ///< Held by whatever may map a table.
    std::unique_ptr<OpenTables> tables;
};

FathomState& fathom() {
    static FathomState state;
    return state;
}

/// Calls one of Fathom's probes with the position as it wants it.
template <typename Probe>
unsigned call_fathom(const Position& position, Probe probe) {
    if (position.men() > fathom().tables->max_men) return TB_RESULT_FAILED;
    std::array<SquareSet, 2> sides;
    std::array<SquareSet, piece_type_count> types;
    for (const Square square : all_squares) {
        if (!position[square]) continue;
        sides[index(position[square].colour())] |= SquareSet{square};
        types[index(position[square].type())] |= SquareSet{square};
    }
    const auto of = [&](PieceType type) { return types[index(type)].bits(); };
    const unsigned en_passant = position.en_passant() ? position.en_passant().index() : 0;
    using enum PieceType;
    return probe(sides[0].bits(), sides[1].bits(), of(king), of(queen), of(rook), of(bishop), of(knight),
                 of(pawn), 0U, 0U, en_passant, position.side_to_move() == Colour::white);
}

/// A WDL probe tries the captures first, so it may reach the table after any series of them.
void map_wdl_tables(const Position& position) {
    const Material material{position};
    std::atomic<bool>& is_mapped = fathom().tables->has_mapped_wdl[material.index()];
    if (!is_mapped.load(std::memory_order_acquire)) {
        const std::scoped_lock lock{fathom().mutex};
        call_fathom(material.without_captures(), tb_probe_wdl);
        is_mapped.store(true, std::memory_order_release);
    }
    if (position.men() <= 3) return;
    for (const Move move : legal_moves(position)) {
        if (position.is_capture(move)) map_wdl_tables(position.after(move));
    }
}

/// This looks some moves ahead, and may map any table on the way. Only a search's main thread calls it.
unsigned probe_root(const Position& position, unsigned* moves) {
    const std::scoped_lock lock{fathom().mutex};
    if (fathom().tables->misread_dtz.contains(Material{position}.index())) return TB_RESULT_FAILED;
    return call_fathom(position, [&](auto... board) { return tb_probe_root(board..., moves); });
}

Wdl wdl_in(unsigned answer) { return static_cast<Wdl>(static_cast<int>(TB_GET_WDL(answer)) - TB_DRAW); }

int dtz_in(unsigned answer) {
    const auto plies = static_cast<int>(TB_GET_DTZ(answer));
    return wdl_in(answer) < Wdl::draw ? -plies : plies;
}

Move move_in(unsigned answer) {
    const Square from = Square::from_index(static_cast<int>(TB_GET_FROM(answer)));
    const Square to = Square::from_index(static_cast<int>(TB_GET_TO(answer)));
    if (const unsigned promotion = TB_GET_PROMOTES(answer); promotion != TB_PROMOTES_NONE)
        return Move::promoting(from, to, promotion_types.at(promotion - TB_PROMOTES_QUEEN));
    return TB_GET_EP(answer) != 0 ? Move::en_passant(from, to) : Move{from, to};
}

/// Notes the DTZ tables that this build of Fathom would misread.
void find_misread_dtz(OpenTables& tables) {
    if (IVORY_FATHOM_READS_WIDE_DTZ) return;
    for (const auto& [name, file] : tables.folders.tables()) {
        if (!has_wide_maps(file)) continue;
        for (const Colour first : both_colours)
            tables.misread_dtz.insert(Material{file.stem().string(), first}.index());
    }
}

std::string summary_of(const OpenTables& tables) {
    if (tables.max_men == 0) return "found no tablebases";
    const auto count = [&](std::string_view extension) {
        return std::ranges::count_if(tables.folders.tables(),
                                     [&](const auto& table) { return table.first.ends_with(extension); });
    };
    std::string text = fmt::format("found {} WDL and {} DTZ tables, of up to {} men", count(".rtbw"),
                                   count(".rtbz"), tables.max_men);
    if (const std::size_t left = tables.folders.unverified())
        text +=
            fmt::format("; there was no time to verify {} of them, which 'engine syzygy FOLDERS' does", left);
    if (!tables.misread_dtz.empty())
        text += "; the wide DTZ tables are not used, since this build's Fathom library may misread them";
    return text;
}

}  // namespace

bool Syzygy::is_supported() { return true; }

std::vector<std::string> Syzygy::open(const std::string& folders, std::chrono::milliseconds time_to_verify) {
    Listing listing{folders};
    if (listing == listing_) return {};

    const std::scoped_lock lock{fathom().mutex};
    std::unique_ptr<OpenTables>& tables = fathom().tables;
    if (!tables || tables->listing != listing) {
        auto fresh = std::make_unique<OpenTables>(listing, time_to_verify);
        find_misread_dtz(*fresh);
        // Debian's Fathom reports each table that it closes successfully as an error.
        const MutedStderr muted;
        tb_init(fresh->folders.list().c_str());
        fresh->max_men = fresh->folders.list().empty() ? 0 : static_cast<int>(TB_LARGEST);
        tables = std::move(fresh);
    }
    max_men_ = tables->max_men;
    summary_ = summary_of(*tables);
    listing_ = std::move(listing);
    return tables->faults;
}

std::optional<Wdl> Syzygy::probe_wdl(const Position& position) const {
    if (!covers(position)) return {};
    map_wdl_tables(position);
    const unsigned answer = call_fathom(position, tb_probe_wdl);
    if (answer == TB_RESULT_FAILED) return {};
    return wdl_in(answer);
}

std::optional<int> Syzygy::probe_dtz(const Position& position) const {
    if (!covers(position)) return {};
    const unsigned answer = probe_root(position, nullptr);
    if (answer == TB_RESULT_FAILED) return {};
    return answer == TB_RESULT_CHECKMATE ? -1 : dtz_in(answer);
}

std::vector<MoveDistance> Syzygy::probe_moves(const Position& position) const {
    std::array<unsigned, TB_MAX_MOVES> answers{};
    if (!covers(position) || probe_root(position, answers.data()) == TB_RESULT_FAILED) return {};
    std::vector<MoveDistance> moves;
    for (const unsigned answer : answers) {
        if (answer == TB_RESULT_FAILED) break;
        moves.push_back({move_in(answer), dtz_in(answer)});
    }
    return moves;
}

}  // namespace ivory::tablebase

#else

namespace ivory::tablebase {

bool Syzygy::is_supported() { return false; }

std::vector<std::string> Syzygy::open(const std::string& folders,
                                      std::chrono::milliseconds /*time_to_verify*/) {
    if (folders.empty()) return {};
    return {"this build has no tablebases: it was made without the Fathom library"};
}

std::optional<Wdl> Syzygy::probe_wdl(const Position& /*position*/) const { return {}; }
std::optional<int> Syzygy::probe_dtz(const Position& /*position*/) const { return {}; }
std::vector<MoveDistance> Syzygy::probe_moves(const Position& /*position*/) const { return {}; }

}  // namespace ivory::tablebase

#endif
