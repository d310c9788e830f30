#pragma once

// What the console and the window both say, in the same words.

#include <string>

#include "session/session.hpp"

namespace ivory::session {

std::string describe(const DrawDeclined& event);
std::string describe(const HintGiven& event);
std::string describe(const ThreatFound& event);
std::string describe(const DrillEnded& event);

/// `Problem 2 of 20`.
std::string heading_of(const Drill& drill);
/// What the drill asks, or what it says of the last answer.
std::string describe_problem(const State& state);
/// `C65 Ruy Lopez, Berlin defence`, for the last position on the way that has a name; or empty.
std::string opening_on_view(const Session& session);
/// `12... Nf6`, or empty at the start.
std::string move_on_view(const State& state);
/// The name in the game's tags, if a human sits there and it tells the two sides apart; or empty.
std::string human_name(const State& state, Colour colour);

}  // namespace ivory::session
