#pragma once

#include <chrono>
#include <vector>

#include "chess/board.hpp"

namespace ivory::window {

using Instant = std::chrono::steady_clock::time_point;

/// A piece that slides to a square or, with no destination, fades out.
struct Animation {
    static constexpr std::chrono::milliseconds duration{200};

    Piece piece;
    Square from;
    Square to;
    Instant start;

    bool is_over(Instant now) const { return now - start >= duration; }
    /// From 0 to 1, eased in and out.
    double progress(Instant now) const;
};

/// Each piece that appears on `after` slides from the nearest square that one of its kind has left.
/// It needs no move, so it serves for castling, undo and a jump through the game alike.
std::vector<Animation> animations_between(const Board& before, const Board& after, Instant now);

}  // namespace ivory::window
