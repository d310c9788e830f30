#pragma once

#include <cstddef>
#include <span>
#include <string>

#include "review/review.hpp"

namespace ivory::review {

/// A move, with the line that follows it and the line that the search preferred.
struct ErrorLines {
    /// The loss of a piece decides a game, so no fall counts for more than that explains.
    static constexpr int largest_fall = 700;

    ErrorLines(const Review& review, std::size_t ply);

    const Position& before() const { return played.start(); }
    const Position& after() const { return refutation.start(); }

    Move move;
    Colour mover;
    Game history;     ///< Up to and including the move.
    Game refutation;  ///< From the position after the move.
    Game played;      ///< The move, and then the refutation.
    Game better;      ///< In a saved review it may have no moves.
    Score score_before;
    Score score_after;
    int fall;  ///< In Ivory's centipawns, and at least 1.
    bool is_mate_missed;
    Square last_capture{};  ///< Where the opponent's last move took a man, if it did.
    PieceType last_victim = PieceType::none;
};

/// Part of a reason. It is empty if it has no words.
struct Cause {
    std::string words{};
    int largest_fall = 0;   ///< The most centipawns that it accounts for.
    std::size_t plies = 0;  ///< How many moves of the refutation, or of the better line, show it.
    bool names_tactic = false;
};

Game continued(Game game, std::span<const Move> moves);

}  // namespace ivory::review
