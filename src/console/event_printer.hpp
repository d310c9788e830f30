#pragma once

#include <string>

#include "console/display.hpp"
#include "session/session.hpp"

namespace ivory::console {

/// Prints what happens in a session, whichever view made it happen.
class EventPrinter {
public:
    EventPrinter(session::Session& session, Display& display);
    EventPrinter(const EventPrinter&) = delete;
    EventPrinter& operator=(const EventPrinter&) = delete;

    /// The board, and at most one line of status.
    void show_board();
    /// Brings a pinned board up to date, as when its clocks have run on or the terminal has a new size.
    void refresh(bool even_if_unchanged = false);
    /// Its errors, its chart and its summary.
    void show_review(const review::Review& review);

    /// The man that a player holds, or no square. Any change of the position puts it down.
    Square picked() const { return session_.position() == picked_in_ ? picked_ : Square{}; }
    void pick(Square square);

    /// Nothing is printed after this.
    void stop() { subscription_.reset(); }

private:
    void print(const session::GameChanged& event);
    void print(const session::MovePlayed& event);
    void print(const session::GameEnded& event);
    void print(const session::DrawOffered& event);
    void print(const session::DrawDeclined& event);
    void print(const session::StartChanged& event);
    void print(const session::CursorMoved& event);
    void print(const session::NotesChanged& event);
    void print(const session::StatusChanged& event);
    void print(const session::HintGiven& event);
    void print(const session::ThreatFound& event);
    void print(const session::AnalysisUpdated& event);
    void print(const session::ReviewFinished& event);
    void print(const session::DrillChanged& event);
    void print(const session::DrillEnded& event);
    void print(const session::ReportReady& event);
    void print(const session::TaskOutput& event);
    void print(const session::TaskFailed& event);
    void print(const session::SearchFailed& event);
    void print(const session::Notice& event);
    void print(const session::Warning& event);

    void show_new_position(bool in_plain_output, std::string headline = {});
    std::string terminal_picture() const;

    const session::Session& session_;
    const session::State& state_ = session_.state();
    Display& display_;
    Square picked_;
    Position picked_in_;
    std::string headline_;  ///< The computer's move that led to the position, if one did.
    std::string last_picture_;
    std::string last_analysis_;
    bool outcome_printed_ = false;
    session::Session::Subscription subscription_;
};

}  // namespace ivory::console
