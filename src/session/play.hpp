#pragma once

// Playing the main line. These act on the present, wherever the cursor is.

#include <optional>

#include "session/state.hpp"

namespace ivory::session {

/// Scores the current game, and puts another in its place. Session calls it, as it must keep the old one.
Events replace_game(State& state, CurrentGame game);

/// A legal move. A human's brings the present on view.
Events play_move(State& state, Move move, bool by_computer);
/// The computer on move starts to think, unless it already does. Its move comes with a later poll.
Events request_move(State& state);
/// Two computers play on until the game ends, or until an interruption, undo, redo or change of seats.
Events play_out(State& state);
Events set_auto_reply(State& state, bool on);
Events set_time_control(State& state, std::optional<TimeControl> control);

/// `loser` is by default the only human, or else the side to move.
Events resign(State& state, std::optional<Colour> loser);
/// Gives a game that the board has not decided its result, as when one from a scoresheet is entered.
Events set_result(State& state, formats::Result result);
Events answer_draw(State& state, bool accept);
/// Ends the game if the mover's time is up.
Events check_flag(State& state);

/// A step is a ply, a resignation, an agreed draw or a fallen flag. With auto-reply against a computer it
/// goes on to the human's turn. Clocks and points follow. Refused if there is not even one step.
Events undo(State& state, int steps);
Events redo(State& state, int steps);
bool can_undo(const State& state);
bool can_redo(const State& state);

/// Sets each side's clock to what it showed after that side's last move. The present must be on view.
void rewind_clock(State& state);

}  // namespace ivory::session
