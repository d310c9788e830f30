#pragma once

// Openings gathered into groups that have enough games to tell something.

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "review/review.hpp"

namespace ivory::review {

struct OpeningPlayed {
    std::string family;       ///< `Sicilian defence`, without its variation; empty if it has no name.
    std::string first_moves;  ///< `1. e4 e5`, `1. e4 without e5` or `1. c4`.
};

OpeningPlayed opening_played_in(const Review& review);

struct OpeningGroup {
    std::string name;
    std::vector<std::size_t> games;  ///< Places in the list that was grouped.
};

/// A family is a group if it has about the square root of all the games. The other games are grouped by their
/// first moves, for which half as many are enough, and what is left comes last.
std::vector<OpeningGroup> group_openings(std::span<const OpeningPlayed> games);

}  // namespace ivory::review
