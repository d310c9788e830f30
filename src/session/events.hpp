#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <variant>

#include "chess/position.hpp"
#include "review/retry.hpp"
#include "search/report.hpp"
#include "session/outcome.hpp"

namespace ivory::session {

/// What the full engine makes of a position.
struct SearchResult {
    Position position;
    search::Report report;  ///< Its scores are for the side to move.
    bool finished = false;

    Score score_for_white() const {
        return position.side_to_move() == Colour::white ? report.best().score : -report.best().score;
    }
};

// A command sends its events once its whole change is made. So during MovePlayed, Play::outcome() already
// says whether GameEnded follows.

struct GameStarted {};
/// No GameEnded follows, even if the game is a finished one.
struct GameLoaded {};
struct MovePlayed {
    Position before;
    Move move;
    bool by_computer = false;
};
struct GameEnded {
    Outcome outcome;
};
struct GameAborted {};
struct Undone {
    int plies = 0;  ///< Zero if only a resignation, an agreement or a fallen flag was taken back.
};
/// GameEnded follows if it ended the game again.
struct Redone {
    int plies = 0;
};
struct DrawOffered {
    Colour by;
};
struct DrawDeclined {
    Colour by;
};
struct SetupBegan {};
struct SetupChanged {};
struct SetupEnded {};
/// By a FEN or a Chess960 number.
struct NextStartChanged {};
struct ViewChanged {
    bool cursor_moved = false;  ///< False if the board was turned, or the game came back on view.
};
/// The tree's variations, comments or marks.
struct NotesChanged {};
/// A promoted variation has replaced the main line, and with it the outcome.
struct MainLineChanged {};
/// The seats, auto-reply, the time control, the engine settings, live analysis or the saved state.
struct SettingsChanged {};
/// A computer began or ceased to think about its move.
struct ThinkingChanged {};
struct HintGiven {
    Position position;
    Move move;
};
/// What the opponent would do if the side to move passed.
struct ThreatFound {
    Position after_pass;
    search::Line line;
};
struct AnalysisUpdated {
    SearchResult result;
    bool asked = false;  ///< By Analysis::analyse(), and not by live analysis or a hint.
};
/// Positions searched so far. When `done` is `total`, Analysis::review() has the result.
struct ReviewUpdated {
    std::size_t done = 0;
    std::size_t total = 0;
    bool for_retry = false;  ///< Then showing the result would give the answers away.
};
/// Retry has another problem, has revealed a solution, or was dropped because the game changed.
struct RetryChanged {};
struct AttemptJudged {
    Position position;
    review::Attempt attempt;
};
struct RetryEnded {
    Colour side;
    int solved = 0;  ///< Without help.
    int total = 0;
};
/// A line from a task of Analysis::run().
struct TaskOutput {
    std::string line;
};
/// Such a task threw.
struct TaskFailed {
    std::string reason;
};
/// The search could not run. A computer on move has played a weak move instead.
struct SearchFailed {
    std::string reason;
};

using Event = std::variant<GameStarted, GameLoaded, MovePlayed, GameEnded, GameAborted, Undone, Redone,
                           DrawOffered, DrawDeclined, SetupBegan, SetupChanged, SetupEnded, NextStartChanged,
                           ViewChanged, NotesChanged, MainLineChanged, SettingsChanged, ThinkingChanged,
                           HintGiven, ThreatFound, AnalysisUpdated, ReviewUpdated, RetryChanged,
                           AttemptJudged, RetryEnded, TaskOutput, TaskFailed, SearchFailed>;

/// It may read the session, but must not command it, throw, or add or remove an observer.
using Observer = std::function<void(const Event&)>;

}  // namespace ivory::session
