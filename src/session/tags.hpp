#pragma once

// What a game's tags say about its players, its clock and its end.

#include <optional>

#include "session/state.hpp"

namespace ivory::session {

/// A game that starts today.
CurrentGame fresh_game(const Position& start, const Seats& seats, std::optional<TimeControl> control);
/// A game from a file, between two humans.
CurrentGame loaded_game(GameTree tree);

/// Replaces the tags that describe the main line's end, after that has changed.
void describe_end(GameTree& tree);

}  // namespace ivory::session
