#include "tablebase/syzygy.hpp"

#if defined(IVORY_HAS_FATHOM)

#include <tbprobe.h>

#include <array>
#include <memory>
#include <mutex>
#include <utility>

#include "chess/square_set.hpp"
#include "platform/muted_stderr.hpp"

namespace ivory::tablebase {
namespace {

/// What Fathom has open.
struct FathomState {
    std::mutex mutex;  ///< Debian's Fathom is built without locks, and maps each table at its first probe.
    std::unique_ptr<SoundFolders> folders;
    int max_men = 0;
};

FathomState& fathom() {
    static FathomState state;
    return state;
}

/// Calls one of Fathom's probes with the position as it wants it.
template <typename Probe>
unsigned call_fathom(const Position& position, Probe probe) {
    std::array<SquareSet, 2> sides;
    std::array<SquareSet, piece_type_count> types;
    for (const Square square : all_squares) {
        if (!position[square]) continue;
        sides[index(position[square].colour())] |= SquareSet{square};
        types[index(position[square].type())] |= SquareSet{square};
    }
    const auto of = [&](PieceType type) { return types[index(type)].bits(); };
    const unsigned en_passant = position.en_passant() ? position.en_passant().index() : 0;
    const std::scoped_lock lock{fathom().mutex};
    if (position.men() > fathom().max_men) return TB_RESULT_FAILED;
    using enum PieceType;
    return probe(sides[0].bits(), sides[1].bits(), of(king), of(queen), of(rook), of(bishop), of(knight),
                 of(pawn), 0U, 0U, en_passant, position.side_to_move() == Colour::white);
}

Wdl wdl_in(unsigned answer) { return static_cast<Wdl>(static_cast<int>(TB_GET_WDL(answer)) - TB_DRAW); }

}  // namespace

bool Syzygy::is_supported() { return true; }

std::vector<std::string> Syzygy::open(const std::string& folders) {
    Listing listing{folders};
    if (listing == listing_) return {};
    std::vector<std::string> faults = listing.faults;
    auto sound = std::make_unique<SoundFolders>(listing, faults);

    const std::scoped_lock lock{fathom().mutex};
    // Debian's Fathom reports each table that it closes successfully as an error.
    const MutedStderr muted;
    tb_init(sound->list().c_str());
    max_men_ = fathom().max_men = sound->list().empty() ? 0 : static_cast<int>(TB_LARGEST);
    fathom().folders = std::move(sound);
    listing_ = std::move(listing);
    return faults;
}

std::optional<Wdl> Syzygy::probe_wdl(const Position& position) const {
    if (!covers(position)) return {};
    const unsigned answer = call_fathom(position, tb_probe_wdl);
    if (answer == TB_RESULT_FAILED) return {};
    return wdl_in(answer);
}

std::optional<int> Syzygy::probe_dtz(const Position& position) const {
    if (!covers(position)) return {};
    const unsigned answer =
        call_fathom(position, [](auto... board) { return tb_probe_root(board..., nullptr); });
    if (answer == TB_RESULT_FAILED) return {};
    if (answer == TB_RESULT_CHECKMATE) return -1;
    const auto plies = static_cast<int>(TB_GET_DTZ(answer));
    return wdl_in(answer) < Wdl::draw ? -plies : plies;
}

}  // namespace ivory::tablebase

#else

namespace ivory::tablebase {

bool Syzygy::is_supported() { return false; }

std::vector<std::string> Syzygy::open(const std::string& folders) {
    if (folders.empty()) return {};
    return {"this build has no tablebases: it was made without the Fathom library"};
}

std::optional<Wdl> Syzygy::probe_wdl(const Position& /*position*/) const { return {}; }
std::optional<int> Syzygy::probe_dtz(const Position& /*position*/) const { return {}; }

}  // namespace ivory::tablebase

#endif
