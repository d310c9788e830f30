#pragma once

// Choosing what is on view, which changes nothing in the game.

#include "session/state.hpp"

namespace ivory::session {

// Each brings the game back on view, if the next one's start is there instead.

/// It does nothing for a node that is not in the game.
Events go_to(State& state, NodeId node);
/// To the position after so many moves of the main line, or the nearest that there is.
Events go_to_ply(State& state, int ply);
Events go_to_present(State& state);
/// Back if `plies` is negative, and as far as the line on view goes.
Events step(State& state, int plies);
/// To the move that is so many places further in the list of alternatives to the one on view.
Events switch_variation(State& state, int places);

Events set_flip(State& state, Flip mode);
/// Turns the board, and leaves it that way up.
Events flip(State& state);
/// Turns the board towards a human who plays a computer, for this game.
Events face_human(State& state);

}  // namespace ivory::session
