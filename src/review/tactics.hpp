#pragma once

// What a line of play wins in material, and by which tactic.

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "chess/game.hpp"

namespace ivory::review {

struct MaterialGain {
    int centipawns = 0;
    std::size_t plies = 0;    ///< How many of the line's moves it takes.
    std::string what;         ///< `a pawn`, `the exchange`, `the queen for a rook` or just `material`.
    std::string_view tactic;  ///< `a fork`, `a pin`, `a skewer`, `a discovered attack` or empty.
    bool by_promotion = false;
};

/// The material that `side` wins early in the line and mostly keeps to its end, once all exchanges are over.
std::optional<MaterialGain> material_gain(const Game& line, Colour side);

}  // namespace ivory::review
