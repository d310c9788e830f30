#pragma once

#include "session/async_player.hpp"
#include "session/clock.hpp"
#include "session/part.hpp"

namespace ivory::session {

struct Options;

/// The two engines of a session, and their settings.
class Engines : Part {
public:
    Engines(Session& session, const Options& options);

    /// For the full level in a game without a clock, and for a hint.
    Milliseconds thinking_time() const { return thinking_time_; }
    void set_thinking_time(Milliseconds time);

    /// The analyst's, for use until the next command or poll. It cuts short any analysis.
    search::Searcher& searcher();

    Notifier notifier;
    /// Plays the computers' moves.
    AsyncPlayer opponent;
    /// Gives advice, which thus neither delays a move nor shows a weak level what the full engine found.
    AsyncPlayer analyst;

private:
    Milliseconds thinking_time_{1000};
};

/// Throws Error unless it is from 1 ms to a day.
void check_thinking_time(Milliseconds time);

}  // namespace ivory::session
