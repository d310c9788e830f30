#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "formats/polyglot/book.hpp"
#include "human/model_file.hpp"
#include "platform/random.hpp"
#include "player/strength.hpp"
#include "player/work_queue.hpp"
#include "search/searcher.hpp"

namespace ivory::player {

struct Answer {
    Move move;    ///< Legal, or no move if the position has none.
    Move ponder;  ///< The likeliest reply after which the game goes on, if there is any.
    /// The final report, which `on_report` is not given. Its first line starts with `move`.
    search::Report report;
    /// Why the search could not run (no memory, say), or empty. The move is then a weak level's.
    std::string failure;
};

/// A position to think about. The callbacks run on the player's thread; they must not throw or call the
/// Player, and either may be empty.
struct Request {
    Game game;
    search::Limits limits;  ///< With no bound, the full level searches until stop(); the others just answer.
    bool infinite = false;  ///< The answer waits for stop(), and never comes from the book.
    bool ponder = false;    ///< The clock and the answer wait for ponder_hit(); stop() ends the wait too.
    /// Whether a rated player on a clock holds its answer for as long as a person would think, or until
    /// stop().
    bool has_human_pace = false;
    search::Listener on_report;
    search::DetailListener details;
    std::function<void(const Answer&)> on_answer;  ///< Called exactly once.
};

/// Picks moves on a thread of its own. Requests and tasks are served in the order given, so no call but
/// wait(), searcher() and random() ever blocks. One thread at a time may call it. Destroying it stops all
/// work; each request is still answered.
class Player {
public:
    using Task = std::function<void(search::Searcher&, const search::Signals&)>;

    /// Cheap: the thread and the search's memory come with the first work.
    explicit Player(Tier tier);

    // Settings apply to the requests that follow, and leave earlier ones alone.

    /// Values out of range are clamped.
    void set_strength(Strength strength);
    Strength strength() const { return strength_; }
    /// Restarts the random stream if the seed differs from the last. Zero, the first, seeds afresh.
    void set_seed(std::uint64_t seed);
    /// The full level, rated or not, plays from the book while it can, unless the request is an analyst's:
    /// infinite, for a mate, or with `search_moves`.
    void set_book(std::optional<formats::Book> book) { book_ = std::move(book); }
    const std::optional<formats::Book>& book() const { return book_; }
    /// The model that the Elo dial draws its moves from.
    void set_human_model(human::SharedModel model) { human_model_ = std::move(model); }
    const human::Weights& human_model() const { return human_model_.weights(); }

    /// Thinks once the earlier work is done, calling stop_open_ended() first. If the request has to wait for
    /// another to run its course, `limits.start` moves on to when its turn comes.
    void go(Request request);
    /// Runs `task` on the player's thread once the earlier work is done: the way to resize or clear the
    /// table, or to run perft, without blocking. It stops nothing, and it must not throw.
    void post(Task task);

    /// Ends all work given so far, running or waiting, and none that comes later. Tasks still run, with
    /// `stop` set.
    void stop() { queue_.stop_all(); }
    /// Like stop(), but only for the requests that would not end by themselves: infinite, pondering or
    /// without a bound.
    void stop_open_ended() { queue_.stop_open_ended(); }
    /// The expected move was played: the clock starts.
    void ponder_hit() { queue_.ponder_hit(); }

    /// Whether any work is unfinished. A request counts until its `on_answer` has returned.
    bool busy() const { return queue_.busy(); }
    /// Calls stop_open_ended(), and returns when all work is done.
    void wait();

    // Each calls wait(). The reference is for use before the next go() or post().
    search::Searcher& searcher();
    Random& random();

private:
    search::Searcher searcher_;
    Strength strength_;
    Strength last_to_search_;
    std::optional<formats::Book> book_;
    human::SharedModel human_model_;
    std::uint64_t seed_ = 0;
    std::shared_ptr<Random> random_;  ///< Shared with waiting requests, which a new seed must not affect.
    WorkQueue queue_;
};

}  // namespace ivory::player
