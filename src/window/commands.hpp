#pragma once

#include "window/autoplay.hpp"
#include "window/controller.hpp"
#include "window/dialogs/game_dialog.hpp"
#include "window/file_commands.hpp"
#include "window/preferences.hpp"

namespace ivory::window {

/// What the menus do, where that takes a dialog or more than one call of the session. Each may throw Error.
class Commands {
public:
    Commands(QWidget& window, Controller& controller);

    session::Session& session() const { return session_; }
    QWidget& window() const { return window_; }
    FileCommands& files() { return files_; }
    Preferences& preferences() { return preferences_; }
    bool computers_run() const { return autoplay_.running(); }

    void new_game();
    /// Starts a game in which a human is to move, against the last chosen computer. False if cancelled.
    bool start_against_computer();
    void change_players();
    void set_up();
    void change_settings();
    /// Those of the last run, except for a book that the command line named.
    void restore_settings();
    void copy_fen();
    void copy_pgn();
    /// A FEN or a game.
    void paste();
    void edit_comment();
    /// Goes to the move that is so many places further in the list of alternatives to the one on view.
    void switch_variation(int places);
    void run_or_pause();
    void offer_draw();

private:
    /// Drops a running game or a set-up.
    void abandon_game();
    /// Like confirm_discard(), but only asks about a running game.
    bool confirm_abandon();
    void start(const session::Seats& seats);

    QWidget& window_;
    Controller& controller_;
    session::Session& session_;
    Autoplay autoplay_;
    FileCommands files_;
    Preferences preferences_;
    GameChoice last_choice_;  ///< Its players are kept in `preferences_`.
};

}  // namespace ivory::window
