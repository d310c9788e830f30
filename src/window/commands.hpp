#pragma once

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

    void new_game();
    void play_from_here();
    void play_again();
    void resume();
    void study();
    void resign();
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
    void run_or_pause();
    void show_keys();
    void show_about();

private:
    /// Drops a running game, unless the player cancels.
    bool clear_board();

    QWidget& window_;
    Controller& controller_;
    session::Session& session_;
    const session::State& state_ = session_.state();
    FileCommands files_;
    Preferences preferences_;
    GameChoice last_choice_;  ///< Its players are kept in `preferences_`.
};

}  // namespace ivory::window
