#pragma once

// The steps of a drill. Session begins one, goes on to its next problem, and records the answers.

#include "session/state.hpp"

namespace ivory::session {

// Each is refused unless a drill runs.

/// Plays the answer, and the reply if the problem goes on. It counts as a miss.
Events reveal_solution(State& state);
/// Puts the open question back on view.
Events show_problem(State& state);
Events stop_drill(State& state);

// For the session.

void require_drill(const State& state);
/// The current game must hold the present problem's lead-in.
Events pose_problem(State& state);
/// A move that stands is put on the board, and any other changes nothing there.
Events take_answer(State& state, const drill::Answer& answer);
/// Drops the drill if the game no longer holds its positions.
Events check_drill(State& state);

}  // namespace ivory::session
