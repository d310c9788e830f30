#pragma once

// What a game's tags say about its players and its clock.

#include <optional>
#include <string>
#include <string_view>

#include "session/state.hpp"

namespace ivory::session {

/// The `Event` of a game that is played against Ivory, or at its board.
inline constexpr std::string_view played_here = "Casual game";

/// The local date, as PGN writes it.
std::string today();

/// A game that starts today, with the state's clock and the user's name.
CurrentGame fresh_game(const State& state, const Position& start, const Seats& seats);
CurrentGame fresh_study(const Position& start);
/// A game from a file, between two humans.
CurrentGame loaded_game(GameTree tree);

/// Gives the sides to other players. A side that has moved keeps its name, and a `WhiteSeat` or `BlackSeat`
/// tag says who plays it now.
void change_seats(State& state, const Seats& seats);
/// Also renames the user in a game that was started here.
void change_profile(State& state, const Profile& profile);

/// Who plays, going by the tags.
Seats recorded_seats(const GameTree& tree);
/// Nothing unless `TimeControl` is one period, with or without an increment.
std::optional<TimeControl> recorded_time_control(const GameTree& tree);
/// The side with the user's name, or else the only human, if there is one.
std::optional<Colour> my_side(const Profile& me, const GameTree& tree);

/// Throws Error unless a user may give that tag that value.
void check_tag(std::string_view name, std::string_view value);

}  // namespace ivory::session
