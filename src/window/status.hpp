#pragma once

// The state of a session, in the window's words.

#include <QString>

#include "window/controller.hpp"

namespace ivory::window {

struct Status {
    QString heading;  ///< Whose turn it is, or the result.
    QString detail;
};

Status status_of(const session::Session& session);
QString title_of(const session::Session& session);
QString score_of(const session::Session& session);
/// The name in the game's file, or else the kind of player.
QString player_name(const Controller& controller, Colour colour);
bool has_comments(const formats::GameRecord& record);
/// What the game's file says about the move on view.
QString comment_on_view(const Controller& controller);

}  // namespace ivory::window
