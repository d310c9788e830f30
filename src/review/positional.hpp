#pragma once

// What a line of play gives up besides material.

#include <cstddef>
#include <string_view>
#include <vector>

#include "chess/game.hpp"

namespace ivory::review {

struct Concession {
    std::string_view when_allowed;   ///< `gives up the king's cover`.
    std::string_view when_achieved;  ///< The same for the side that brings it about: `opens up the king`.
    int largest_fall = 0;            ///< The most centipawns that it can account for.
    std::size_t plies = 0;           ///< How many of the line's moves it takes.
};

/// What `side` concedes early in `line`, and does not in `other`, which has the same start. The gravest is
/// first.
std::vector<Concession> concessions(const Game& line, const Game& other, Colour side);

}  // namespace ivory::review
