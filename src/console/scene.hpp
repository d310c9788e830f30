#pragma once

#include "console/drawing.hpp"
#include "session/session.hpp"

namespace ivory::console {

/// What a session looks like at present. `picked` is the man that a player has picked up, or no square.
Scene scene_of(const session::Session& session, Square picked, const Style& style);

}  // namespace ivory::console
