#include "session/session.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "session/play.hpp"
#include "session/profile.hpp"

namespace ivory::session {

Session::Session(Options options)
    : openings_(std::move(options.openings)),
      engines_(options.tier, [this](const std::string& cause) { post({SearchFailed{cause}}); }),
      now_(std::move(options.now)),
      data_folder_(std::move(options.data_folder)),
      attended_(options.attended) {
    player::Player& opponent = engines_.opponent.player();
    opponent.set_seed(options.seed);
    opponent.set_book(options.book);
    opponent.set_human_model(options.human_model);
    if (options.book) engines_.settings.book = options.book->file();
    if (options.book) state_.explorer = options.book->games();
    if (data_folder_.empty()) return;
    state_.me = read_profile(data_folder_);
    left_before_start_ = GameAtHand::list_left(data_folder_);
}

void Session::set_settings(const EngineSettings& settings) {
    cancel_job();
    const bool has_new_book = !settings.book.empty() && settings.book != engines_.settings.book;
    EngineSettings wanted = settings;
    // The explored games are not read again, and so keep their choice of player.
    if (has_new_book && is_explored(settings.book)) wanted.book = engines_.settings.book;
    const std::string left_out = engines_.change_settings(wanted);
    if (wanted.book != settings.book) use_explorer_as_book();
    if (has_new_book) state_.explorer = book()->games();
    if (!left_out.empty()) post({TaskFailed{left_out}});
    commit({StatusChanged{}});
}

void Session::configure(const std::function<void(search::Searcher&)>& change) {
    cancel_job();
    for (search::Searcher* each : engines_.stop_both()) change(*each);
    commit({StatusChanged{}});
}

search::Searcher& Session::searcher() {
    cancel_job();
    return engines_.analyst.player().searcher();
}

Session::Subscription Session::observe(Observer observer) {
    Subscription subscription = std::make_shared<const Observer>(std::move(observer));
    observers_.emplace_back(subscription);
    return subscription;
}

void Session::poll() {
    read_clock();
    engines_.analyst.deliver_results();
    engines_.opponent.deliver_results();
    commit();
}

std::optional<Milliseconds> Session::next_poll() const {
    if (const auto running = state_.running_clock()) return state_.clock->left(*running, now_());
    if (!pause_end_ || thinking()) return std::nullopt;
    return std::max(Milliseconds{0}, std::chrono::ceil<Milliseconds>(*pause_end_ - now_()));
}

bool Session::wait(Milliseconds patience) {
    const TimePoint end = std::chrono::steady_clock::now() + patience;
    for (poll(); busy(); poll()) {
        const auto left = std::chrono::ceil<Milliseconds>(end - std::chrono::steady_clock::now());
        if (left <= Milliseconds{0}) return false;
        engines_.notifier.wait_for(std::min(left, next_poll().value_or(left)));
    }
    return true;
}

void Session::interrupt() {
    if (computers_run()) state_.computers = Computers::paused;
    engines_.opponent.cancel();
    // An analysis and a task end with what they have.
    if (job() == Job::analyse || job() == Job::task) {
        engines_.analyst.player().stop();
    } else if (job() != Job::live && job() != Job::none) {
        cancel_job();
    }
    commit({StatusChanged{}});
}

void Session::read_clock() {
    state_.now = now_();
    if (const Events events = check_flag(state_); !events.empty()) commit(events);
}

void Session::post(const Events& events) { unsent_.insert(unsent_.end(), events.begin(), events.end()); }

void Session::commit(const Events& events) {
    post(events);
    state_.now = now_();
    steer_opponent();
    steer_drill();
    steer_analyst();
    keep_game();
    // A view clears its messages when the board changes, so warnings are sent last.
    std::stable_partition(unsent_.begin(), unsent_.end(), std::not_fn(is_any_of<Warning, SearchFailed>));
    std::erase_if(observers_, [](const auto& observer) { return observer.expired(); });
    for (const Event& event : std::exchange(unsent_, {})) {
        for (const auto& entry : observers_) {
            if (const Subscription observer = entry.lock()) (*observer)(event);
        }
    }
}

}  // namespace ivory::session
