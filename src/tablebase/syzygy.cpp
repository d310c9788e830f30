#include "tablebase/syzygy.hpp"

#include <fmt/core.h>
#include <tbprobe.h>

#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <mutex>
#include <sstream>

#include "chess/square_set.hpp"
#include "platform/paths.hpp"

namespace ivory::tablebase {
namespace {

/// Debian's Fathom is built without locks, and maps each table at its first probe.
std::unique_lock<std::mutex> lock_fathom() {
    static std::mutex mutex;
    return std::unique_lock{mutex};
}

void check_folder(const std::filesystem::path& folder, std::vector<std::string>& faults) {
    std::error_code error;
    bool has_tables = false;
    for (const auto& file : std::filesystem::directory_iterator{folder, error}) {
        if (file.path().extension() != ".rtbw" && file.path().extension() != ".rtbz") continue;
        has_tables = true;
        // A table is whole blocks of 64 bytes and a checksum of 16.
        if (std::error_code unreadable; file.file_size(unreadable) % 64 != 16) {
            faults.push_back(
                fmt::format("the tablebase file {} is cut short, and is not used", file.path().string()));
        }
    }
    if (error) {
        faults.push_back(
            fmt::format("cannot read the tablebase folder {}: {}", folder.string(), error.message()));
    } else if (!has_tables) {
        faults.push_back(fmt::format("there are no tablebase files in {}", folder.string()));
    }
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
    const auto lock = lock_fathom();
    using enum PieceType;
    return probe(sides[0].bits(), sides[1].bits(), of(king), of(queen), of(rook), of(bishop), of(knight),
                 of(pawn), 0U, 0U, en_passant, position.side_to_move() == Colour::white);
}

Wdl wdl_in(unsigned answer) { return static_cast<Wdl>(static_cast<int>(TB_GET_WDL(answer)) - TB_DRAW); }

}  // namespace

std::vector<std::string> Syzygy::open(const std::string& folders) {
    std::vector<std::string> faults;
    std::string tidied;
    std::istringstream list{folders};
    int count = 0;
    for (std::string folder; std::getline(list, folder, path_list_separator);) {
        if (folder.empty()) continue;
        if (++count > max_folders) {
            faults.push_back(
                fmt::format("the tablebase folders past the limit of {} are not used", max_folders));
            break;
        }
        const std::filesystem::path path = path_named(folder);
        check_folder(path, faults);
        tidied += (tidied.empty() ? "" : std::string{path_list_separator}) + path.string();
    }
    const auto lock = lock_fathom();
    tb_init(tidied.c_str());
    // Fathom prints its own complaints, which must not linger in the buffer.
    std::fflush(stdout);
    max_men_ = tidied.empty() ? 0 : static_cast<int>(TB_LARGEST);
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
