#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "chess/position.hpp"

namespace ivory::review {

enum class GamePhase : std::uint8_t { opening, middlegame, endgame };

inline constexpr std::array all_phases{GamePhase::opening, GamePhase::middlegame, GamePhase::endgame};

constexpr std::string_view name_of(GamePhase phase) {
    return std::array{"opening", "middlegame", "endgame"}[static_cast<std::size_t>(phase)];
}

/// The endgame has at most 6 knights, bishops, rooks and queens. The opening has over 10, and ends by
/// move 12.
inline GamePhase phase_of(const Position& position) {
    const int pieces = position.men() - 2 - position.count({Colour::white, PieceType::pawn}) -
                       position.count({Colour::black, PieceType::pawn});
    if (pieces <= 6) return GamePhase::endgame;
    return pieces > 10 && position.move_number() <= 12 ? GamePhase::opening : GamePhase::middlegame;
}

}  // namespace ivory::review
