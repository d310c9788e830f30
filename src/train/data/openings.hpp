#pragma once

#include "chess/game.hpp"
#include "platform/random.hpp"

namespace ivory::train {

/// The position must have a legal move.
Move random_move(const Position& position, Random& random);

/// A few random plies from the classical start or, at times, a Chess960 one. The game is not over.
Game random_opening(Random& random);

/// The men of a basic endgame on random squares. The game is not over.
Game random_endgame(Random& random);

}  // namespace ivory::train
