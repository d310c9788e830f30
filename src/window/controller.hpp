#pragma once

#include <QString>
#include <functional>
#include <optional>
#include <utility>

#include "session/session.hpp"
#include "session/wording.hpp"
#include "window/style/theme.hpp"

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
    /// It changes whenever the moves or notes on view may have.
    unsigned tree_version() const { return tree_version_; }
    /// It is cleared when the board changes.
    const Note& note() const { return note_; }

    /// Runs `command`. An Error becomes the note.
    void run(const std::function<void()>& command);
    void set_note(const QString& text) { note_ = {text}; }
    /// A report that has arrived and has not been shown yet.
    std::optional<session::ReportReady> take_report() { return std::exchange(report_, std::nullopt); }

private:
    void hear(const session::GameChanged& /*event*/) { start_afresh(); }
    void hear(const session::MovePlayed& /*event*/) { start_afresh(); }
    void hear(const session::GameEnded& /*event*/) { start_afresh(); }
    void hear(const session::StartChanged& /*event*/) { start_afresh(); }
    void hear(const session::NotesChanged& /*event*/) { start_afresh(); }
    void hear(const session::DrillChanged& /*event*/) { start_afresh(); }
    void hear(const session::ReportReady& event) { report_ = event; }
    void hear(const session::CursorMoved& /*event*/) { note_ = {}; }
    void hear(const session::DrawOffered& /*event*/) { note_ = {}; }
    void hear(const session::DrawDeclined& event) { set_note(to_qstring(describe(event))); }
    void hear(const session::HintGiven& event) { set_note(to_qstring(describe(event))); }
    void hear(const session::ThreatFound& event) { set_note(to_qstring(describe(event))); }
    void hear(const session::TaskFailed& event) { note_ = {to_sentence(event.reason), true}; }
    void hear(const session::SearchFailed& event) { note_ = {to_sentence(event.reason), true}; }
    void hear(const session::Notice& event) { set_note(to_qstring(event.text)); }
    void hear(const session::Warning& event) { note_ = {to_sentence(event.text), true}; }
    void hear(const session::ReviewFinished& event);
    void hear(const session::DrillEnded& event);
    // The panels draw these from the state.
    void hear(const session::StatusChanged& /*event*/) {}
    void hear(const session::AnalysisUpdated& /*event*/) {}
    /// Only the console runs tasks, and it prints what they say.
    void hear(const session::TaskOutput& /*event*/) {}

    /// Clears the note, and has the moves listed again.
    void start_afresh();

    session::Session& session_;
    std::function<void()> redraw_;
    unsigned tree_version_ = 1;
    Note note_;
    std::optional<session::ReportReady> report_;
    session::Session::Subscription subscription_;
};

}  // namespace ivory::window
