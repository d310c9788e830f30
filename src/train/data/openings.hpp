#pragma once

#include "chess/game.hpp"
#include "platform/random.hpp"

namespace ivory::train {

/// The position must have a legal move.
Move random_move(const Position& position, Random& random);

/// The classical start or, at times, a Chess960 one.
Position opening_start(Random& random);

/// A few random plies from opening_start(). The game is not over.
Game random_opening(Random& random);

/// The men of a basic endgame on random squares. The game is not over.
Game random_endgame(Random& random);

/// Takes a few random men off the board, unless that would leave a king in check.
Position with_men_removed(const Position& position, Random& random);

}  // namespace ivory::train
