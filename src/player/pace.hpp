#pragma once

// How long people think about a move. Its logarithm is a weighted sum of facts about the clock, the position
// and the move. `engine-train assess --measure pace` fits the weights.

#include <array>
#include <cstddef>
#include <span>

#include "chess/game.hpp"
#include "human/predictor.hpp"
#include "platform/random.hpp"
#include "search/limits.hpp"

namespace ivory::player {

/// A move that somebody has chosen.
struct Decision {
    const Game& game;  ///< Before the move.
    Move move;
    std::span<const human::Prediction> predictions;  ///< The human model's, at the rating.
    int rating;
    double clock_seconds;
    double increment_seconds;
};

inline constexpr std::size_t pace_fact_count = 18;
using PaceFacts = std::array<double, pace_fact_count>;

PaceFacts pace_facts(const Decision& decision);

/// Thinking times are log-normal.
struct PaceModel {
    PaceFacts weights;
    double spread;  ///< The standard deviation of the logarithm.

    double mean_seconds(const PaceFacts& facts) const;
    double median_seconds(const PaceFacts& facts) const;
};

/// Fitted to Lichess's blitz and rapid games.
extern const PaceModel people_pace;

/// Draws the time that a person of this rating would take over the move, within what is safe on the clock.
/// The limits must have one.
search::Milliseconds human_thinking_time(const Game& game, Move move, int rating,
                                         const search::Limits& limits, const human::Weights& model,
                                         Random& random);

}  // namespace ivory::player
