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
    if (legal_moves(session().cursor.position()).empty()) {
        const bool is_end = session().phase() == Phase::over && !session().cursor.looking_back();
        throw Error(is_end ? "the game is over" : "there is no legal move");
    }
    search(Activity::hint, session().engines.thinking_time());
}

Move Analysis::hint() const { return is_on_view(hint_.position) ? hint_.move : Move{}; }

void Analysis::request_threat() {
    constexpr Milliseconds longest_search{500};
    session().setup.require_inactive();
    const Position position = session().cursor.position();
    if (in_check(position)) throw Error("the king is in check already");
    player::Request request;
    request.game = Game{position.after(Move{})};
    if (legal_moves(request.game.position()).empty()) throw Error("the opponent would have no legal move");
    request.limits.move_time = std::min(longest_search, session().engines.thinking_time());
    request.on_answer = [this, position](const player::Answer& answer) {
        threat_ = {position, answer.move};
        post(ThreatFound{position.after(Move{}), answer.report.best()});
    };
    session().engines.analyst.go(std::move(request));
    last_activity_ = Activity::threat;
    last_subject_ = Game{position};
}

Move Analysis::threat() const { return is_on_view(threat_.position) ? threat_.move : Move{}; }

void Analysis::analyse(Milliseconds time) {
    session().setup.require_inactive();
    check_thinking_time(time);
    search(Activity::analyse, time);
}

void Analysis::set_live(bool on) {
    live_ = on;
    commit(SettingsChanged{});
}

std::optional<SearchResult> Analysis::result() const {
    return result_ && is_on_view(result_->position) && !session().retry.awaits_move() ? result_
                                                                                      : std::nullopt;
}

void Analysis::search(Activity activity, Milliseconds time) {
    const Game& game = session().cursor.game();
    const auto publish = [this, activity, position = game.position()](const search::Report& report,
                                                                      bool last) {
        result_ = SearchResult{position, report, last};
        post(AnalysisUpdated{*result_, activity == Activity::analyse});
    };
    player::Request request;
    request.game = game;
    request.limits.move_time = time;
    if (activity != Activity::hint) request.limits.multipv = session().engines.settings().lines;
    request.on_report = [publish](const search::Report& report) { publish(report, false); };
    request.on_answer = [this, activity, publish](const player::Answer& answer) {
        publish(answer.report, true);
        if (activity != Activity::hint) return;
        hint_ = {result_->position, answer.move};
        post(HintGiven{hint_.position, hint_.move});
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
            if (const auto review = review::review_game(searcher, game, effort, signals, progress))
                send([this, review] { finish_review(*review); });
        });
    last_activity_ = Activity::review;
    last_subject_ = game;
    if (!session().cursor.shows_next_start()) return;
    session().cursor.show_present();
    commit(ViewChanged{});
}

void Analysis::finish_review(const review::Review& review) {
    const formats::GameTree record = session().document.record();
    review_ = review;
    review_->ratings = {record.rating(Colour::white), record.rating(Colour::black)};
    session().document.add_review(*review_);
    post(ReviewUpdated{review.positions.size(), review.positions.size(), session().retry.waits_for_review()});
}

const review::Review* Analysis::review() const {
    return review_ && session().shows_game() && agree(review_->game, session().play.game()) ? &*review_
                                                                                            : nullptr;
}

void Analysis::run(Task task) {
    run_with_callbacks([this, task = std::move(task)](auto& searcher, auto& signals, auto& send) {
        try {
            task(searcher, signals,
                 [&](const std::string& line) { send([this, line] { post(TaskOutput{line}); }); });
        } catch (const Error& error) {
            if (!signals.stop) send([this, reason = std::string{error.what()}] { post(TaskFailed{reason}); });
        }
    });
}

void Analysis::run_with_callbacks(AsyncPlayer::Task task) {
    session().engines.analyst.run(std::move(task));
    last_activity_ = Activity::task;
}

std::vector<formats::BookEntry> Analysis::book_entries() const {
    const std::optional<formats::Book>& book = session().engines.opponent.player().book();
    if (!book) throw Error("there is no opening book");
    return book->entries(session().cursor.game());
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
    session().engines.analyst.cancel();
    last_activity_ = Activity::none;
}

void Analysis::interrupt() {
    if (activity() == Activity::hint || activity() == Activity::threat || reviewing()) cancel();
    if (busy()) session().engines.analyst.player().stop();
}

void Analysis::drop_stale_job() {
    const bool is_about_view = activity() == Activity::hint || activity() == Activity::threat;
    if (is_about_view && !is_on_view(last_subject_.position())) cancel();
    if (reviewing() && !(session().shows_game() && agree(last_subject_, session().play.game()))) cancel();
}

void Analysis::continue_live() {
    constexpr Milliseconds live_time{4000};
    const bool wanted = live_ && !session().setup.active() && !session().retry.awaits_move();
    const bool is_covered = last_activity_ == Activity::live && is_on_view(last_subject_.position());
    if (!wanted && activity() == Activity::live) cancel();
    if (wanted && !busy() && !is_covered) search(Activity::live, live_time);
}

Analysis::Activity Analysis::activity() const {
    return session().engines.analyst.active() ? last_activity_ : Activity::none;
}

bool Analysis::is_on_view(const Position& position) const {
    return !session().setup.active() && session().cursor.position() == position;
}

}  // namespace ivory::session
