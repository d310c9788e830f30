#pragma once

#include <cstdint>
#include <map>

#include "window/commands.hpp"

class QAction;
class QMenuBar;

namespace ivory::window {

enum class Action : std::uint8_t {
    new_game,
    players,
    set_up,
    open,
    save,
    save_as,
    quit,
    undo,
    redo,
    copy_fen,
    paste_fen,
    hint,
    run_or_pause,
    draw,
    resign,
    flip,
    follow_mover,
    evaluation_bar,
    best_move_arrow,
    review,
    first,
    previous,
    next,
    last,
};

/// Everything in the menus, with its shortcut. The panel's buttons share these.
class Actions {
public:
    Actions(QMenuBar& menus, Controller& controller, Commands& commands);

    QAction& operator[](Action action) const { return *actions_.at(action); }
    bool is_on(Action action) const;
    /// Updates each action's text and enabled state from the session.
    void refresh();

private:
    Commands& commands_;
    std::map<Action, QAction*> actions_;
};

}  // namespace ivory::window
