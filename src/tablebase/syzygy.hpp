#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "chess/position.hpp"
#include "tablebase/table_folders.hpp"

namespace ivory::tablebase {

/// The result with best play, for the side to move. The fifty-move rule turns a cursed win or a blessed loss
/// into a draw.
enum class Wdl : std::int8_t { loss = -2, blessed_loss, draw, cursed_win, win };

constexpr Wdl operator-(Wdl wdl) { return static_cast<Wdl>(-static_cast<int>(wdl)); }

/// How far a move is from the goal of an ending, counting the move itself.
struct MoveDistance {
    Move move;
    int plies = 0;  ///< Negative if the move loses, and 0 if it draws.
};

/// Ronald de Man's Syzygy tables, through Fathom. Fathom holds one set for the whole process, so an object
/// probes what the last open() of any object found. Any threads may probe, but not while the set changes.
class Syzygy {
public:
    static constexpr int max_men_supported = 7;

    /// False in a build without Fathom, where open() refuses every folder.
    static bool is_supported();

    /// Uses what it can of `folders`, which are separated as in PATH, and says what is wrong with the rest.
    /// It verifies the checksums of as many tables as there is time for. If neither the folders nor their
    /// files have changed since the last call, it does nothing.
    std::vector<std::string> open(const std::string& folders,
                                  std::chrono::milliseconds time_to_verify = std::chrono::milliseconds{250});
    /// In the largest table found, or 0.
    int max_men() const { return max_men_; }
    /// What open() found, as a line for users.
    const std::string& summary() const { return summary_; }

    // All count as if a capture or pawn move had just been made. There is no answer without the table, or
    // while castling rights remain.
    std::optional<Wdl> probe_wdl(const Position& position) const;
    /// DTZ, the plies to the next capture, pawn move or mate: negative when losing, 0 in a draw, and 100 more
    /// if cursed. Most tables round it, so it may be a ply short.
    std::optional<int> probe_dtz(const Position& position) const;
    /// The DTZ by way of each legal move, which is 1 or -1 for a move that captures, moves a pawn or mates.
    std::vector<MoveDistance> probe_moves(const Position& position) const;

private:
    bool covers(const Position& position) const {
        return position.men() <= max_men_ && !position.castling().any();
    }

    Listing listing_;
    int max_men_ = 0;
    std::string summary_ = "found no tablebases";
};

}  // namespace ivory::tablebase
