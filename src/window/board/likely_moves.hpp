#pragma once

#include <functional>

#include "session/session.hpp"
#include "window/board/board_view.hpp"

class QAction;
class QActionGroup;

namespace ivory::window {

/// Arrows for the moves that people of a chosen rating play.
class LikelyMoves {
public:
    /// Puts its submenu into the menu that holds `next`, just before it.
    LikelyMoves(QAction& next, const std::function<void()>& on_change);

    /// Adds the arrows for the position on view, if they are switched on.
    void add_to(BoardScene& scene, const session::Session& session) const;

private:
    QAction* shown_;
    QActionGroup* ratings_;
};

}  // namespace ivory::window
