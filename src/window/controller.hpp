#pragma once

#include <QString>
#include <functional>

#include "session/session.hpp"

namespace ivory::window {

/// Runs the window's commands on the session, and holds the note that the side panel shows.
class Controller {
public:
    struct Note {
        QString text;
        bool refusal = false;
    };

    /// `redraw` is called after each command.
    Controller(session::Session& session, std::function<void()> redraw);

    session::Session& session() const { return session_; }
    /// It changes whenever the moves or notes on view may have, and with them the ids of the tree's nodes.
    unsigned tree_version() const { return tree_version_; }
    /// It is cleared when the board changes.
    const Note& note() const { return note_; }

    /// How far the running review has got.
    int reviewed_percent() const { return reviewed_percent_; }

    /// Runs `command`. An Error becomes the note.
    void run(const std::function<void()>& command);
    void set_note(const QString& text) { note_ = {text}; }

private:
    void note_review(const session::ReviewUpdated& event);
    void on_event(const session::Event& event);

    session::Session& session_;
    std::function<void()> redraw_;
    unsigned tree_version_ = 1;
    Note note_;
    int reviewed_percent_ = 0;
    session::Session::Subscription subscription_;
};

/// Whether an event is one of these kinds.
template <typename... Kinds>
bool is_any_of(const session::Event& event) {
    return (std::holds_alternative<Kinds>(event) || ...);
}

}  // namespace ivory::window
