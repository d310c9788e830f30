#pragma once

#include "window/autoplay.hpp"
#include "window/controller.hpp"
#include "window/dialogs/game_dialog.hpp"

namespace ivory::window {

/// What the menus do, where that takes a dialog or more than one call of the session. Each may throw Error.
class Commands {
public:
    Commands(QWidget& window, Controller& controller);

    session::Session& session() const { return session_; }
    QWidget& window() const { return window_; }
    bool computers_run() const { return autoplay_.running(); }

    /// Offers to save an unsaved game. Returns false if the player cancels.
    bool confirm_discard();

    void new_game();
    /// Starts a game in which a human is to move, against the last chosen computer. False if cancelled.
    bool start_against_computer();
    void change_players();
    void set_up();
    void open();
    /// Both return whether the game was saved.
    bool save();
    bool save_as();
    void copy_fen();
    void paste_fen();
    void run_or_pause();
    void offer_draw();

private:
    /// Drops a running game or a set-up.
    void abandon_game();
    /// Like confirm_discard(), but only asks about a running game.
    bool confirm_abandon();
    void start(const session::Seats& seats);
    bool save_to(const std::optional<std::filesystem::path>& file);
    void show_error(const QString& heading, const QString& reason);

    QWidget& window_;
    Controller& controller_;
    session::Session& session_;
    Autoplay autoplay_;
    GameChoice last_choice_;
    QString folder_;  ///< Of the last file opened or saved.
};

}  // namespace ivory::window
