#pragma once

// What the human model adds to a review.

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "human/rating.hpp"
#include "review/review.hpp"

namespace ivory::review {

/// `about 1 in 20`, `about 7 in 10`, `nearly everyone` or `fewer than 1 in 100`.
std::string odds_text(double chance);

/// That a person plays `move` at `ply`. Without a rating it is for 1500.
double chance_of_finding(Move move, const Game& game, std::size_t ply, std::optional<int> rating);

/// How hard the better move at `ply` was: `Nc3 is found by about 1 in 10 at 1500.` The rating is the mover's,
/// or 1500 if that is unknown.
std::string describe_difficulty(const Review& review, std::size_t ply);

/// Adds a side's moves, unless it hardly had a choice: a lone king tells nothing of its player.
void add_evidence(human::RatingEvidence& evidence, const Game& game, Colour side);

/// `about 1500 (likely 1150 to 1850)`; empty if there were too few moves.
std::string estimate_text(const human::RatingEvidence& evidence);

/// `White played at about 1500 (likely 1150 to 1850)`, for each side that made enough moves.
std::vector<std::string> describe_ratings(const Review& review);

}  // namespace ivory::review
