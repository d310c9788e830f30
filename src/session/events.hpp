#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "chess/position.hpp"
#include "review/collection_report.hpp"
#include "search/report.hpp"
#include "session/outcome.hpp"

namespace ivory::session {

/// The file and the words of a drill or a report. Without a file, it is my games.
struct FileAndWords {
    std::filesystem::path file{};
    std::vector<std::string> words{};
    formats::ReadOptions reading{};
};

/// What the full engine makes of a position.
struct SearchResult {
    Position position;
    search::Report report;  ///< Its scores are for the side to move.
    bool finished = false;

    Score for_white(Score score) const { return position.side_to_move() == Colour::white ? score : -score; }
    Score score_for_white() const { return for_white(report.best().score); }
};

// A command sends its events once its whole change is made. So during MovePlayed, State::outcome() already
// says whether GameEnded follows.

/// The present has changed other than by a move: by another game, an undo, a redo or a promotion.
struct GameChanged {};
struct MovePlayed {
    Position before;
    Move move;
    bool by_computer = false;
};
/// Not sent for a game that is loaded with its result.
struct GameEnded {
    Outcome outcome;
};
struct DrawOffered {
    Colour by;
};
struct DrawDeclined {
    Colour by;
};
/// The next game's start or the board of set-up has changed, or has come on view or left it.
struct StartChanged {};
struct CursorMoved {};
/// The tree's variations, comments, marks or tags.
struct NotesChanged {};
/// Something else that views draw, such as the seats, a setting, or whether a computer is thinking.
struct StatusChanged {};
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
    bool asked = false;  ///< By Session::analyse(), and not by live analysis or a hint.
};
/// State::review() has the result. It is not sent for a retry, whose answers it would give away.
struct ReviewFinished {};
/// The drill has another problem or has judged an answer; or it was dropped, because the game changed.
struct DrillChanged {};
struct DrillEnded {
    std::optional<Colour> retried_side;
    int solved = 0;  ///< Without a miss.
    int total = 0;
};
struct ReportReady {
    FileAndWords subject;
    review::CollectionReport report;
};
/// A line from a task of Session::run().
struct TaskOutput {
    std::string line;
};
/// A task threw, or a command did only part of its work.
struct TaskFailed {
    std::string reason;
};
/// The search could not run. A computer on move has played a weak move instead.
struct SearchFailed {
    std::string reason;
};
/// The result of work that ran in the background, as whole sentences.
struct Notice {
    std::string text;
};
/// Something that the user should know, although nothing failed. It is worded like an Error.
struct Warning {
    std::string text;
};

/// Each view has a function for each kind, so a new kind does not compile until both handle it.
using Event = std::variant<GameChanged, MovePlayed, GameEnded, DrawOffered, DrawDeclined, StartChanged,
                           CursorMoved, NotesChanged, StatusChanged, HintGiven, ThreatFound, AnalysisUpdated,
                           ReviewFinished, DrillChanged, DrillEnded, ReportReady, TaskOutput, TaskFailed,
                           SearchFailed, Notice, Warning>;
using Events = std::vector<Event>;

template <typename... Kinds>
bool is_any_of(const Event& event) {
    return (std::holds_alternative<Kinds>(event) || ...);
}

/// Whether a move that was being chosen for the present position is of no more use.
inline bool interrupts_play(const Event& event) {
    return is_any_of<GameChanged, GameEnded, StartChanged>(event);
}

/// It may read the session, but must not command it, throw, or add or remove an observer.
using Observer = std::function<void(const Event&)>;

}  // namespace ivory::session
