#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "formats/polyglot/book.hpp"
#include "review/review.hpp"
#include "session/clock.hpp"
#include "session/part.hpp"

namespace ivory::session {

/// Advice from the full engine: lines, hints and reviews. It does one job at a time, and a new one replaces
/// the last.
class Analysis : Part {
public:
    /// Slow work of a view's own. It must not touch the session; what it says arrives as TaskOutput.
    using Say = std::function<void(std::string)>;
    using Task = std::function<void(search::Searcher&, const search::Signals&, const Say&)>;

    using Part::Part;

    /// For the present position. It arrives as HintGiven.
    void request_hint();
    /// The last hint, while its position is on view; otherwise no move.
    Move hint() const;

    /// Searches subject() for `time`, with an AnalysisUpdated for each depth.
    void analyse(Milliseconds time);
    /// Live analysis searches each position that comes on view, for a few seconds.
    void set_live(bool on);
    bool live() const { return live_; }
    /// The latest search, while its position is on view.
    std::optional<SearchResult> result() const;

    /// Judges every move of the main line, with a ReviewUpdated as it goes. It is dropped if the game takes
    /// another course.
    void request_review(const review::Effort& effort = {});
    bool reviewing() const { return activity() == Activity::review; }
    /// The last review, while the game on view agrees with it as far as both go; otherwise null.
    const review::Review* review() const;

    /// Ctrl-C sets the task's stop signal, and waits for it to end.
    void run(Task task);

    /// What a debugger looks at: the running game, or else the next one's start.
    const Game& subject() const;
    /// The book's moves for subject(), heaviest first. Refused without a book.
    std::vector<formats::BookEntry> book_entries() const;

    // For the session and its other parts.
    bool busy() const { return activity() != Activity::none && activity() != Activity::live; }
    /// A score for the side to move. It blocks for a moment.
    Score quick_search(const Game& game);
    void cancel();
    /// Drops a hint or a review; analyse() and a task end with what they have.
    void interrupt();
    /// Drops a job whose position has gone, and keeps live analysis going.
    void update();

private:
    enum class Activity : std::uint8_t { none, hint, analyse, live, review, task };

    Activity activity() const;
    void search(Activity activity, const Game& game, Milliseconds time);
    bool is_on_view(const Position& position) const;

    Activity last_activity_ = Activity::none;  ///< None if it was cancelled.
    Game last_subject_;
    bool live_ = false;
    std::optional<HintGiven> hint_;
    std::optional<SearchResult> result_;
    std::optional<review::Review> review_;
};

}  // namespace ivory::session
