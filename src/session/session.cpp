#include "session/session.hpp"

#include <algorithm>
#include <utility>

#include "chess/rules.hpp"
#include "platform/error.hpp"

namespace ivory::session {

Session::Session(Options options)
    : engines(*this, options), play(*this, std::move(options.now)), openings_(std::move(options.openings)) {}

Phase Session::phase() const {
    if (setup.active()) return Phase::setting_up;
    if (!play.has_game() || cursor.shows_next_start()) return Phase::idle;
    return play.outcome() ? Phase::over : Phase::playing;
}

void Session::require_may_move() const {
    if (!studying()) return play.require_human_to_move();
    if (legal_moves(cursor.position()).empty())
        throw Error(cursor.looking_back() ? "this variation is over" : "the game is over");
}

void Session::enter_move(Move move) {
    if (!studying()) return play.make_move(move);
    require_may_move();
    if (!legal_moves(cursor.position()).contains(move)) throw Error("that move is not legal");
    retry.awaits_move() ? retry.try_move(move) : cursor.follow(move);
    commit();
}

Session::Subscription Session::observe(Observer observer) {
    Subscription subscription = std::make_shared<const Observer>(std::move(observer));
    observers_.emplace_back(subscription);
    return subscription;
}

void Session::poll() {
    play.check_flag();
    engines.analyst.deliver_results();
    engines.opponent.deliver_results();
    commit();
}

bool Session::wait(Milliseconds patience) {
    const TimePoint end = std::chrono::steady_clock::now() + patience;
    for (poll(); busy(); poll()) {
        auto sleep = std::chrono::ceil<Milliseconds>(end - std::chrono::steady_clock::now());
        if (sleep <= Milliseconds{0}) return false;
        if (const auto running = play.running_clock()) sleep = std::min(sleep, *play.time_left(*running));
        engines.notifier.wait_for(sleep);
    }
    return true;
}

void Session::interrupt() {
    play.pause_computer();
    analysis.interrupt();
    commit();
}

void Session::commit() {
    play.update();
    analysis.drop_stale_job();
    retry.update();
    analysis.continue_live();
    std::erase_if(observers_, [](const auto& observer) { return observer.expired(); });
    for (const Event& event : std::exchange(unsent_, {})) {
        for (const auto& entry : observers_) {
            if (const Subscription observer = entry.lock()) (*observer)(event);
        }
    }
}

GameTree& Part::tree() const { return session_.tree_; }

void Part::post(Event event) { session_.unsent_.push_back(std::move(event)); }

void Part::commit() { session_.commit(); }

void Part::commit(Event event) {
    post(std::move(event));
    commit();
}

}  // namespace ivory::session
