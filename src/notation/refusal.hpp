#pragma once

// Why a move is illegal, in a player's words. The rules decide; these only explain.

#include <optional>
#include <string>

#include "chess/game.hpp"
#include "notation/move_pattern.hpp"

namespace ivory::notation {

/// Why the side to move has no man on `from`; nothing if it has one.
std::optional<std::string> why_not_movers(const Position& position, Square from);

/// Why the man on `from` has no legal move.
std::string why_stuck(const Position& position, Square from);

/// Why no legal move fits the pattern.
std::string why_illegal(const Game& game, const MovePattern& pattern);

}  // namespace ivory::notation
