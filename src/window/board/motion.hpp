#pragma once

#include <chrono>
#include <vector>

#include "chess/board.hpp"

namespace ivory::window {

using Instant = std::chrono::steady_clock::time_point;

/// A man on its way to a square or, with no destination, fading where it stood.
struct Motion {
    static constexpr std::chrono::milliseconds duration{200};

    Piece piece;
    Square from;
    Square to;
    Instant start;

    bool is_over(Instant now) const { return now - start >= duration; }
    /// From 0 to 1, slowly at both ends.
    double progress(Instant now) const;
};

/// How one board turns into another: each man that appears comes from the nearest of its kind that left.
/// It needs no move, so it serves for castling, undo and a jump through the game alike.
std::vector<Motion> motions_between(const Board& before, const Board& after, Instant now);

}  // namespace ivory::window
