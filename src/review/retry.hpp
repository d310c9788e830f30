#pragma once

// Judging a second try at a move that the review marked.

#include <optional>
#include <string>
#include <vector>

#include "review/review.hpp"

namespace ivory::review {

struct Attempt {
    Move move;
    bool accepted = false;           ///< It is the best move, or so close that a review would not mark it.
    Score score;                     ///< For White, after the move.
    std::vector<Move> refutation{};  ///< From the position after the move; empty if it is accepted.
    std::string reason{};  ///< Why it is not accepted, if that is simple. It never names the best move.
};

/// Judges `move` as a replacement for the game's move at `ply`. It searches for a moment on the calling
/// thread, and returns nothing once `signals.stop` is set.
std::optional<Attempt> judge_attempt(search::Searcher& searcher, const Review& review, std::size_t ply,
                                     Move move, const search::Signals& signals = {});

/// `Nc3 is good.` or `g4 allows mate in 1 (2... Qh4#).`, for an attempt made in `position`.
std::string describe(const Position& position, const Attempt& attempt);

}  // namespace ivory::review
