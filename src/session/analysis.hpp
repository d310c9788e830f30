#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "formats/polyglot/book.hpp"
#include "review/review.hpp"
#include "session/async_player.hpp"
#include "session/clock.hpp"
#include "session/part.hpp"

namespace ivory::session {

/// Advice from the full engine: lines, hints and reviews. It does one job at a time, and a new one replaces
/// the last.
class Analysis : Part {
public:
    /// Slow work of a view's own. It must not touch the session; what it says arrives as TaskOutput, and what
    /// it throws as TaskFailed.
    using Say = std::function<void(std::string)>;
    using Task = std::function<void(search::Searcher&, const search::Signals&, const Say&)>;

    using Part::Part;

    /// For the position on view. It arrives as HintGiven.
    void request_hint();
    /// The last hint, while its position is on view; otherwise no move.
    Move hint() const;

    /// What the opponent would play if the side to move passed. It arrives as ThreatFound. Refused in check.
    void request_threat();
    /// The last threat, while its position is on view; otherwise no move.
    Move threat() const;

    /// Searches the position on view for `time`, with an AnalysisUpdated for each depth.
    void analyse(Milliseconds time);
    /// Live analysis searches each position that comes on view, for a few seconds.
    void set_live(bool on);
    bool live() const { return live_; }
    /// The latest search, while its position is on view and is not a problem to be retried.
    std::optional<SearchResult> result() const;

    /// Judges every move of the main line, with a ReviewUpdated as it goes. The result is written into the
    /// game as notes. It is dropped if the game takes another course meanwhile.
    void request_review(const review::Effort& effort = {});
    bool reviewing() const { return activity() == Activity::review; }
    /// The last review, while the game on view agrees with it as far as both go; otherwise null.
    const review::Review* review() const;

    /// Ctrl-C sets the task's stop signal, and waits for it to end.
    void run(Task task);

    /// The book's moves for the position on view, heaviest first. Refused without a book.
    std::vector<formats::BookEntry> book_entries() const;

    // For the session and its other parts.
    bool busy() const { return activity() != Activity::none && activity() != Activity::live; }
    /// A score for the side to move. It blocks for a moment.
    Score quick_search(const Game& game);
    void run_with_callbacks(AsyncPlayer::Task task);
    void cancel();
    /// Drops a hint, a threat or a review; analyse() and a task end with what they have.
    void interrupt();
    /// Cancels a job whose position or game has gone.
    void drop_stale_job();
    void continue_live();

private:
    enum class Activity : std::uint8_t { none, hint, threat, analyse, live, review, task };

    struct Advice {
        Position position;
        Move move;
    };

    Activity activity() const;
    void search(Activity activity, Milliseconds time);
    void finish_review(const review::Review& review);
    bool is_on_view(const Position& position) const;

    Activity last_activity_ = Activity::none;  ///< None if it was cancelled.
    Game last_subject_;
    bool live_ = false;
    Advice hint_;
    Advice threat_;
    std::optional<SearchResult> result_;
    std::optional<review::Review> review_;
};

}  // namespace ivory::session
