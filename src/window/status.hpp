#pragma once

// The state of a session, in the window's words.

#include <QString>

#include "session/session.hpp"

namespace ivory::window {

struct Status {
    QString heading;  ///< Whose turn it is, or the result.
    QString detail;
};

Status status_of(const session::Session& session);
QString title_of(const session::State& state);
/// A loaded game's event, date and result, or else the points so far.
QString footer_of(const session::State& state);
/// The name and rating in the game's tags, or else the kind of player.
QString player_name(const session::State& state, Colour colour);

}  // namespace ivory::window
