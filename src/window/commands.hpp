#pragma once

#include "window/desk.hpp"
#include "window/dialogs/game_dialog.hpp"
#include "window/self_play.hpp"

namespace ivory::window {

/// What the menus do, where that takes a dialog or more than one call of the session. Each may throw Error.
class Commands {
public:
    Commands(QWidget& window, Desk& desk);

    session::Session& session() const { return session_; }
    QWidget& window() const { return window_; }
    bool computers_run() const { return self_play_.running(); }

    /// Whether the game at hand may be lost: it is saved, or the player says so.
    bool may_discard_game();

    void new_game();
    /// A human, on move, against the computer that was last chosen. Says whether the game began.
    bool start_against_computer();
    void change_players();
    void set_up();
    void open();
    /// Each says whether the game was saved.
    bool save();
    bool save_as();
    void copy_fen();
    void paste_fen();
    void run_or_pause();
    void offer_draw();

private:
    /// Drops a running game or a set-up.
    void clear_table();
    bool may_clear_table();
    void start(const session::Seats& seats);
    bool save_to(const std::optional<std::filesystem::path>& file);
    void complain(const QString& heading, const QString& reason);

    QWidget& window_;
    Desk& desk_;
    session::Session& session_;
    SelfPlay self_play_;
    GameChoice last_choice_;
    QString folder_;  ///< Of the last file opened or saved.
};

}  // namespace ivory::window
