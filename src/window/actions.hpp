#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "window/commands.hpp"

class QAction;
class QMenu;
class QMenuBar;

namespace ivory::window {

enum class Action : std::uint8_t {
    new_game,
    play_from_here,
    again,
    resume,
    study,
    players,
    set_up,
    open,
    my_games,
    choose_game,
    save,
    save_as,
    settings,
    quit,
    undo,
    redo,
    revert,
    copy_fen,
    copy_pgn,
    paste,
    hint,
    run_or_pause,
    draw,
    resign,
    flip,
    follow_mover,
    evaluation_bar,
    best_move_arrow,
    best_lines,
    threat,
    review,
    retry,
    drill,
    drill_file,
    show_solution,
    next_problem,
    stop_drill,
    report,
    report_on_file,
    explore,
    games_here,
    stop_exploring,
    first,
    previous,
    next,
    last,
    previous_variation,
    next_variation,
    comment,
    promote,
    prune,
    mark_good,
    mark_mistake,
    mark_brilliant,
    mark_blunder,
    mark_interesting,
    mark_dubious,
    no_mark,
    keys,
    about,
};

/// Everything in the menus, with its shortcut. The panel's buttons share these.
class Actions {
public:
    Actions(QMenuBar& menus, Controller& controller, Commands& commands);

    QAction& operator[](Action action) const { return *actions_.at(action); }
    /// The commands that edit the move on view.
    QMenu& move_menu() const { return *move_menu_; }
    bool is_on(Action action) const;
    /// Updates each action's text and enabled state from the session.
    void refresh();

private:
    void add_glyph_menus(Controller& controller);
    void update_live_analysis();

    Commands& commands_;
    QMenu* move_menu_ = nullptr;
    std::vector<QMenu*> glyph_menus_;
    std::map<Action, QAction*> actions_;
};

}  // namespace ivory::window
