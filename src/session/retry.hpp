#pragma once

#include <cstddef>

#include "session/state.hpp"

namespace ivory::session {

// Each is refused unless a mistake is being retried.

/// Puts the best move on the board.
Events reveal_solution(State& state);
/// Puts the problem back on view.
Events show_problem(State& state);
/// Goes on to the next problem, or ends after the last.
Events next_problem(State& state);
Events stop_retry(State& state);

// For the session.

/// A good move is put on the board, and a bad one changes nothing.
Events record_attempt(State& state, std::size_t ply, const review::Attempt& attempt);
/// Begins once the review is there, and ends when that no longer fits the game.
Events update_retry(State& state, bool reviewing);

}  // namespace ivory::session
