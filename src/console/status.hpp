#pragma once

// The lines under the board.

#include <string>
#include <string_view>

#include "console/style.hpp"
#include "session/session.hpp"

namespace ivory::console {

/// The outcome or a check; while looking back, also which move is on view. It may be empty.
std::string status_line(const session::State& state);

/// A terminal's: the headline, the status, and then the activity or else the score or the opening.
std::string footer(const session::Session& session, std::string_view headline, std::string_view activity,
                   const Style& style, int columns);

/// The moves that start variations at the position on view; empty if none does.
std::string variations_line(const session::State& state);
/// `Drawn: red circle e5, green arrow g1-f3`, or empty.
std::string shapes_line(const session::State& state);

}  // namespace ivory::console
