#pragma once

// The next game's start, and the board on which one is edited. Changing it is refused while a game runs.

#include "session/state.hpp"

namespace ivory::session {

/// It puts the start on view.
Events set_next_start(State& state, const Game& game);
/// Starts to edit an empty board, with White to move.
Events begin_setup(State& state);

// Each is refused outside set-up.

/// An empty piece clears the square.
Events place(State& state, Square square, Piece piece);
Events set_first_mover(State& state, Colour colour);
/// Replaces all the men.
Events fill_board(State& state, const Board& board);
/// Refused, with the rule that fails, unless the position may be played.
Events finish_setup(State& state);
Events cancel_setup(State& state);

}  // namespace ivory::session
