#pragma once

// What a line of play wins in material.

#include <cstddef>
#include <optional>
#include <string>

#include "chess/game.hpp"

namespace ivory::review {

struct MaterialGain {
    int centipawns = 0;
    std::size_t plies = 0;  ///< How many of the line's moves it takes.
    std::string what;       ///< `a pawn`, `the exchange`, `the queen for a rook` or just `material`.
    bool by_promotion = false;
    bool is_only_pawns = false;
};

/// In centipawns. Unlike piece_value(), it knows that two pieces beat a rook and a pawn.
int material_value(PieceType type);

/// Whether material can be counted after `ply` moves: no exchange or series of checks is under way.
bool is_quiet_at(const Game& line, std::size_t ply);

/// The material that `side` wins early in the line and mostly keeps, once all exchanges are over.
std::optional<MaterialGain> material_gain(const Game& line, Colour side);

}  // namespace ivory::review
