#pragma once

// Why a move is an error, in words that are read off the search's lines.

#include <cstddef>
#include <string>
#include <vector>

#include "review/review.hpp"

namespace ivory::review {

struct Reason {
    /// `allows mate in 2`, `loses the knight to a fork` or `misses Bxf7+, which wins a pawn`. It is empty if
    /// no reason accounts for the fall in the score, and `line` is then the start of the refutation.
    std::string words;
    Position start;
    std::vector<Move> line;  ///< The moves from `start` that show it.
    bool names_better_move = false;

    /// `allows mate in 1 (2... Qh4#)`, or without words `is met by 2... d5 3. exd5`. It may be empty.
    std::string text() const;
};

/// What the move at `ply` allows or misses.
Reason reason_for(const Review& review, std::size_t ply);
/// Only what it allows, so that the better move is not given away.
Reason refutation_of(const Review& review, std::size_t ply);

}  // namespace ivory::review
