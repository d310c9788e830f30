#include "session/analysis.hpp"

#include <algorithm>
#include <utility>

#include "chess/rules.hpp"
#include "platform/error.hpp"
#include "session/session.hpp"

namespace ivory::session {
namespace {

using search::Searcher;
using search::Signals;

/// Whether one game is the other, or the beginning of it.
bool agree(const Game& one, const Game& other) {
    const std::size_t plies = std::min(one.moves().size(), other.moves().size());
    return one.start() == other.start() &&
           std::ranges::equal(one.moves().first(plies), other.moves().first(plies));
}

}  // namespace

void Analysis::request_hint() {
    session().setup.require_inactive();
    if (session().phase() == Phase::over) throw Error("the game is over");
    if (legal_moves(subject().position()).empty()) throw Error("there is no legal move");
    search(Activity::hint, subject(), session().engines.thinking_time());
    session().cursor.go_to(tree().end());
}

Move Analysis::hint() const { return hint_ && is_on_view(hint_->position) ? hint_->move : Move{}; }

void Analysis::analyse(Milliseconds time) {
    session().setup.require_inactive();
    check_thinking_time(time);
    search(Activity::analyse, subject(), time);
}

void Analysis::set_live(bool on) {
    live_ = on;
    commit(SettingsChanged{});
}

std::optional<SearchResult> Analysis::result() const {
    return result_ && is_on_view(result_->position) ? result_ : std::nullopt;
}

void Analysis::search(Activity activity, const Game& game, Milliseconds time) {
    const auto publish = [this, activity, position = game.position()](const search::Report& report,
                                                                      bool last) {
        result_ = SearchResult{position, report, last};
        post(AnalysisUpdated{*result_, activity == Activity::analyse});
    };
    player::Request request;
    request.game = game;
    request.limits.move_time = time;
    request.on_report = [publish](const search::Report& report) { publish(report, false); };
    request.on_answer = [this, activity, publish](const player::Answer& answer) {
        publish(answer.report, true);
        if (activity == Activity::hint) post(hint_.emplace(HintGiven{result_->position, answer.move}));
    };
    session().engines.analyst.go(std::move(request));
    last_activity_ = activity;
    last_subject_ = game;
}

void Analysis::request_review(const review::Effort& effort) {
    session().play.require_game();
    const Game& game = session().play.game();
    if (game.moves().empty()) throw Error("there is no move to review");
    session().engines.analyst.run(
        [this, game, effort](Searcher& searcher, const Signals& signals, const AsyncPlayer::Send& send) {
            const auto progress = [&](std::size_t done, std::size_t total) {
                if (done < total) send([this, done, total] { post(ReviewUpdated{done, total}); });
            };
            if (const auto review = review::review_game(searcher, game, effort, signals, progress)) {
                send([this, review] {
                    review_ = review;
                    post(ReviewUpdated{review->positions.size(), review->positions.size()});
                });
            }
        });
    last_activity_ = Activity::review;
    last_subject_ = game;
    if (!session().cursor.shows_next_start()) return;
    session().cursor.show_present();
    commit(ViewChanged{});
}

const review::Review* Analysis::review() const {
    return review_ && session().shows_game() && agree(review_->game, session().play.game()) ? &*review_
                                                                                            : nullptr;
}

void Analysis::run(Task task) {
    session().engines.analyst.run([this, task = std::move(task)](Searcher& searcher, const Signals& signals,
                                                                 const AsyncPlayer::Send& send) {
        task(searcher, signals,
             [&](const std::string& line) { send([this, line] { post(TaskOutput{line}); }); });
    });
    last_activity_ = Activity::task;
}

const Game& Analysis::subject() const {
    return session().phase() == Phase::playing ? session().play.game() : session().setup.next_game();
}

std::vector<formats::BookEntry> Analysis::book_entries() const {
    const std::optional<formats::Book>& book = session().engines.opponent.player().book();
    if (!book) throw Error("there is no opening book");
    return book->entries(subject());
}

Score Analysis::quick_search(const Game& game) {
    cancel();
    Score score;
    player::Request request;
    request.game = game;
    request.limits.nodes = 10'000;
    request.on_answer = [&score](const player::Answer& answer) { score = answer.report.best().score; };
    player::Player& player = session().engines.analyst.player();
    player.go(std::move(request));
    player.wait();
    return score;
}

void Analysis::cancel() {
    if (activity() == Activity::none) return;
    session().engines.analyst.cancel();
    last_activity_ = Activity::none;
}

void Analysis::interrupt() {
    if (activity() == Activity::hint || reviewing()) cancel();
    if (busy()) session().engines.analyst.player().stop();
}

void Analysis::update() {
    constexpr Milliseconds live_time{4000};
    const bool wants_live = live_ && !session().setup.active();
    if (activity() == Activity::hint && !is_on_view(last_subject_.position())) cancel();
    if (reviewing() && !(session().shows_game() && agree(last_subject_, session().play.game()))) cancel();
    if (activity() == Activity::live && !wants_live) cancel();

    const bool is_covered = last_activity_ == Activity::live && is_on_view(last_subject_.position());
    if (wants_live && !busy() && !is_covered) search(Activity::live, session().cursor.game(), live_time);
}

Analysis::Activity Analysis::activity() const {
    return session().engines.analyst.active() ? last_activity_ : Activity::none;
}

bool Analysis::is_on_view(const Position& position) const {
    return !session().setup.active() && session().cursor.position() == position;
}

}  // namespace ivory::session
