// Session: the analyst's jobs.

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "chess/rules.hpp"
#include "platform/error.hpp"
#include "review/background.hpp"
#include "session/edits.hpp"
#include "session/session.hpp"

namespace ivory::session {
namespace {

search::Limits lasting(Milliseconds time) {
    search::Limits limits;
    limits.move_time = time;
    return limits;
}

}  // namespace

void Session::run(Task task) {
    run_with_callbacks("", [this, task = std::move(task)](auto& searcher, auto& signals, auto& send) {
        task(searcher, signals,
             [&](const std::string& line) { send([this, line] { post({TaskOutput{line}}); }); });
    });
}

void Session::run_with_callbacks(std::string activity, AsyncPlayer::Task task) {
    engines_.analyst.run([this, task = std::move(task)](auto& searcher, auto& signals, auto& send) {
        try {
            task(searcher, signals, send);
        } catch (const Error& error) {
            if (!signals.stop) send([this, failed = TaskFailed{error.what()}] { post({failed}); });
        }
    });
    begin_job(Job::task, Game{});
    activity_ = std::move(activity);
}

review::Progress Session::progress_of(std::string_view activity, const AsyncPlayer::Send& send) {
    return [this, activity, send, shown = std::size_t{0}](std::size_t done, std::size_t total) mutable {
        const std::size_t percent = 100 * done / total;
        if (std::exchange(shown, percent) == percent) return;
        send([this, text = fmt::format("{}: {}%", activity, percent)] {
            activity_ = text;
            post({StatusChanged{}});
        });
    };
}

void Session::request_hint() { request_hint_within(lasting(thinking_time_)); }

void Session::request_hint_within(const search::Limits& limits) {
    state_.require_no_setup();
    if (legal_moves(position()).empty()) {
        const bool is_end = state_.phase() == Phase::over && !state_.looking_back();
        throw Error(is_end ? "the game is over" : "there is no legal move");
    }
    search(Job::hint, limits);
}

void Session::request_threat() {
    constexpr Milliseconds longest_search{500};
    state_.require_no_setup();
    if (in_check(position())) throw Error("the king is in check already");
    const Position after_pass = position().after(Move{});
    if (legal_moves(after_pass).empty()) throw Error("the opponent would have no legal move");
    player::Request request;
    request.game = Game{after_pass};
    request.limits.move_time = std::min(longest_search, thinking_time_);
    request.on_answer = [this, after_pass](const player::Answer& answer) {
        post({state_.last_threat.emplace(ThreatFound{after_pass, answer.report.best()})});
    };
    engines_.analyst.go(std::move(request));
    begin_job(Job::threat, game());
}

void Session::analyse(const search::Limits& limits) {
    state_.require_no_setup();
    search(Job::analyse, limits);
}

void Session::set_live_analysis(bool on) {
    live_analysis_ = on;
    commit({StatusChanged{}});
}

void Session::search(Job job, const search::Limits& limits) {
    const auto publish = [this, job, searched = position()](const search::Report& report, bool finished) {
        state_.last_search = SearchResult{searched, report, finished};
        post({AnalysisUpdated{*state_.last_search, job == Job::analyse}});
    };
    player::Request request;
    request.game = game();
    request.limits = limits;
    if (job != Job::hint) request.limits.multipv = settings().lines;
    request.on_report = [publish](const search::Report& report) { publish(report, false); };
    request.on_answer = [this, job, publish](const player::Answer& answer) {
        publish(answer.report, true);
        if (job == Job::hint)
            post({state_.last_hint.emplace(HintGiven{state_.last_search->position, answer.move})});
    };
    engines_.analyst.go(std::move(request));
    begin_job(job, game());
}

void Session::request_review(const review::Effort& effort) {
    start_review(effort, [this](auto& /*review*/, auto& /*searcher*/, auto& /*signals*/, auto& send) {
        send([this] { post({ReviewFinished{}}); });
    });
}

void Session::start_review(const review::Effort& effort, const AfterReview& after) {
    state_.require_game();
    if (state_.main_line.moves().empty()) throw Error("there is no move to review");
    const auto advance = [this](int percent) {
        if (std::exchange(reviewed_percent_, percent) != percent) post({StatusChanged{}});
    };
    engines_.analyst.run([=, this, line = state_.main_line, tree = state_.tree, threads = settings().threads](
                             auto& searcher, auto& signals, auto& send) {
        const auto progress = [&](std::size_t done, std::size_t total) {
            send([=] { advance(static_cast<int>(100 * done / total)); });
        };
        // Only one thread makes a review by nodes or depth repeatable.
        if (!effort.time_per_game) searcher.set_threads(1);
        auto review = review::review_game(searcher, line, effort, signals, progress);
        searcher.set_threads(threads);
        if (!review) return;
        review::add_background(*review, tree, openings_);
        send([this, review] { post(add_review(state_, *review)); });
        after(*review, searcher, signals, send);
    });
    begin_job(Job::review, state_.main_line);
    reviewed_percent_ = 0;
    state_.shows_next_start = false;
    commit({StatusChanged{}});
}

std::optional<int> Session::review_progress() const {
    return job() == Job::review ? std::optional{reviewed_percent_} : std::nullopt;
}

Score Session::quick_search(const Game& game) {
    cancel_job();
    Score score;
    player::Request request;
    request.game = game;
    request.limits.nodes = 10'000;
    request.on_answer = [&score](const player::Answer& answer) { score = answer.report.best().score; };
    engines_.analyst.player().go(std::move(request));
    engines_.analyst.player().wait();
    return score;
}

void Session::begin_job(Job job, const Game& subject) {
    last_job_ = job;
    job_subject_ = subject;
}

void Session::cancel_job() {
    engines_.analyst.cancel();
    last_job_ = Job::none;
}

void Session::steer_analyst() {
    constexpr Milliseconds live_time{4000};
    const bool is_on_view = state_.is_on_view(job_subject_.position());
    const bool wants_live = live_analysis_ && !state_.draft && !state_.awaits_attempt();
    if (((job() == Job::hint || job() == Job::threat) && !is_on_view) ||
        (job() == Job::review && !state_.agrees_with(job_subject_)) || (job() == Job::live && !wants_live)) {
        cancel_job();
    }
    const bool is_free = job() == Job::none || job() == Job::live;
    if (wants_live && is_free && !(last_job_ == Job::live && is_on_view))
        search(Job::live, lasting(live_time));
}

}  // namespace ivory::session
