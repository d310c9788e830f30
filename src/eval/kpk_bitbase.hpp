#pragma once

#include "chess/square.hpp"

namespace ivory::eval {

/// Whether king and pawn beat a bare king. The pawn moves up the board, and the position must be legal.
bool kpk_wins(Square king, Square pawn, Square defender, bool attacker_to_move);

}  // namespace ivory::eval
