// A session's life, its dealings with the front end's loop, its advice and its records.

#include "session/session.hpp"

#include <algorithm>

#include "chess/rules.hpp"
#include "platform/error.hpp"
#include "session/state.hpp"

namespace ivory::session {
namespace {

void require_sensible(Milliseconds time) {
    if (time < Milliseconds{1} || time > std::chrono::days{1}) {
        throw Error("a thinking time goes from 1 millisecond to a day");
    }
}

}  // namespace

Session::Session(Options options) : state_(std::make_unique<State>(std::move(options))) {}

Session::~Session() { on_wake({}); }

Session::Subscription Session::observe(Observer observer) {
    Subscription subscription = std::make_shared<const Observer>(std::move(observer));
    state_->observers.emplace_back(subscription);
    return subscription;
}

void Session::on_wake(std::function<void()> wake) { state_->bell.on_ring(std::move(wake)); }

void Session::poll() {
    state_->notice_flag();
    state_->adviser.collect(state_->unsent);
    const Thinker::News news = state_->computer.collect();
    if (news.failure) state_->unsent.emplace_back(*news.failure);
    if (news.answer) state_->make_move(news.answer->move, true);
    state_->settle();
}

std::optional<TimePoint> Session::next_deadline() const {
    if (!has_game()) return std::nullopt;
    const std::optional<Clock>& clock = state_->match->timeline.clock();
    return clock ? clock->deadline() : std::nullopt;
}

bool Session::busy() const { return thinking() || state_->adviser.busy(); }

void Session::wait() {
    while (!wait_for(std::chrono::hours{1})) {
    }
}

bool Session::wait_for(Milliseconds patience) {
    const TimePoint end = std::chrono::steady_clock::now() + patience;
    for (poll(); busy(); poll()) {
        auto nap = end - std::chrono::steady_clock::now();
        if (nap <= Milliseconds{0}) return false;
        if (const auto deadline = next_deadline()) nap = std::min(nap, *deadline - state_->now());
        state_->bell.sleep(std::chrono::ceil<Milliseconds>(nap));
    }
    return true;
}

void Session::interrupt() {
    if (thinking()) state_->cue = Cue::silence;
    state_->computer.cancel();
    if (state_->adviser.job() == Adviser::Job::hint || reviewing()) state_->adviser.cancel();
    if (state_->adviser.job() == Adviser::Job::analysis) state_->adviser.hurry();
    state_->settle();
}

void Session::set_thinking_time(Milliseconds time) {
    require_sensible(time);
    state_->thinking_time = time;
    state_->settle(SettingsChanged{});
}

Milliseconds Session::thinking_time() const { return state_->thinking_time; }

void Session::request_hint() {
    state_->require_no_setup();
    if (phase() == Phase::over) throw Error("the game is over");
    if (legal_moves(position()).empty()) throw Error("there is no legal move");
    state_->adviser.begin(Adviser::Job::hint, subject(), thinking_time());
    if (std::exchange(state_->ply_on_view, std::nullopt)) state_->settle(ViewChanged{});
}

Move Session::hint() const {
    return state_->setting_up ? Move{} : state_->adviser.hint_for(shown_position());
}

void Session::analyse(Milliseconds time, int lines) {
    state_->require_no_setup();
    require_sensible(time);
    state_->adviser.begin(Adviser::Job::analysis, subject(), time,
                          std::clamp(lines, 1, search::Searcher::max_multipv));
}

void Session::set_live_analysis(bool on) {
    state_->live_analysis = on;
    state_->settle(SettingsChanged{});
}

bool Session::live_analysis() const { return state_->live_analysis; }

std::optional<Analysis> Session::analysis() const {
    return state_->setting_up ? std::nullopt : state_->adviser.analysis_of(shown_position());
}

void Session::request_review(const review::Effort& effort) {
    if (state_->match_at_hand().timeline.game().moves().empty()) throw Error("there is no move to review");
    state_->adviser.begin_review(game(), effort);
    if (std::exchange(state_->shows_next, false)) state_->settle(ViewChanged{});
}

bool Session::reviewing() const { return state_->adviser.job() == Adviser::Job::review; }

const review::Review* Session::review() const {
    return state_->shows_game() ? state_->adviser.review_of(game()) : nullptr;
}

Game Session::subject() const { return phase() == Phase::playing ? game() : state_->next; }

std::vector<formats::BookEntry> Session::book_entries() const {
    const std::optional<formats::Book>& book = state_->computer.player().book();
    if (!book) throw Error("there is no opening book");
    return book->entries(subject());
}

search::Searcher& Session::searcher() { return state_->adviser.searcher(); }

formats::GameRecord Session::record() const {
    const Match& match = state_->latest_match();
    return match.scoresheet.record(match.timeline, seats());
}

void Session::load(formats::GameRecord record) {
    state_->require_no_setup();
    const Game loaded = record.game();
    Match match{Timeline{loaded, recorded_outcome(loaded, record.result)}, Scoresheet{std::move(record)}};
    match.scoresheet.mark_saved(match.timeline, std::nullopt);
    state_->replace_match(std::make_unique<Match>(std::move(match)));
    state_->seats = {};
    state_->settle(GameLoaded{});
}

void Session::mark_saved(const std::filesystem::path& file) {
    Match& match = state_->latest_match();
    match.scoresheet.mark_saved(match.timeline, file);
    state_->files_written.insert(file);
    state_->settle(SettingsChanged{});
}

bool Session::wrote(const std::filesystem::path& file) const { return state_->files_written.contains(file); }

bool Session::unsaved() const {
    return has_game() && !state_->match->scoresheet.is_saved(state_->match->timeline);
}

std::optional<std::filesystem::path> Session::saved_as() const {
    return has_game() ? state_->match->scoresheet.file() : std::nullopt;
}

}  // namespace ivory::session
