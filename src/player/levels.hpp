#pragma once

#include "player/turn.hpp"

namespace ivory::player {

/// The move of one of the levels below the full engine. The position must have a legal move.
search::Report play_level(int level, const Turn& turn);

/// Level 4: alpha-beta, two plies and then captures, on material and the cornering of a bare king.
search::Report look_ahead(const Turn& turn);

/// The moves that take the most, less the most that they leave open to capture.
std::vector<Move> most_profitable(const Position& position, const std::vector<Move>& moves);

}  // namespace ivory::player
