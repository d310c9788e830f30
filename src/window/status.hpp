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
QString title_of(const session::Session& session);
QString score_of(const session::Session& session);
/// The name in the game's file, or else the kind of player.
QString player_name(const session::Session& session, Colour colour);
/// `C65 Ruy Lopez, Berlin defence`, or empty.
QString opening_of(const session::Session& session);
QString threat_text(const session::ThreatFound& threat);
QString retry_summary(const session::RetryEnded& retry);

}  // namespace ivory::window
