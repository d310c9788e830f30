#pragma once

// All that crosses between the session's thread and the players' threads.

#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>
#include <string>

#include "player/player.hpp"

namespace ivory::session {

/// Wakes the session's thread, whether it waits here or in an event loop.
class Notifier {
public:
    void on_notify(std::function<void()> wake);
    /// From any thread.
    void notify();
    /// Returns whether notify() was called since the last wait, and sleeps only if it was not.
    bool wait_for(search::Milliseconds patience);

private:
    std::mutex mutex_;
    std::condition_variable changed_;
    bool notified_ = false;
    std::function<void()> wake_;
};

/// A Player that does one job at a time, and whose callbacks run on the session's thread.
class AsyncPlayer {
public:
    /// Hands a callback over to the session's thread.
    using Send = std::function<void(std::function<void()>)>;
    /// It must touch the session only in the callbacks that it sends. What it throws is a failure.
    using Task = std::function<void(search::Searcher&, const search::Signals&, const Send&)>;
    using OnFailure = std::function<void(const std::string& cause)>;

    AsyncPlayer(Tier tier, Notifier& notifier, OnFailure on_failure)
        : notifier_(notifier), on_failure_(std::move(on_failure)), player_(tier) {}

    // Each cancels the job before it. If one throws, as for want of a thread, no job is active.
    void go(player::Request request);
    void run(Task task);

    /// No more of the job's callbacks run. It does not wait for the search to end.
    void cancel();
    /// Whether the job has callbacks to come.
    bool active() const { return queue_ != nullptr; }
    /// Runs the callbacks that have arrived.
    void deliver_results();

    player::Player& player() { return player_; }
    const player::Player& player() const { return player_; }

private:
    /// Each job has its own, so a cancelled job's late results reach nobody.
    struct CallbackQueue;

    Send sender_to(std::shared_ptr<CallbackQueue> queue) const;

    Notifier& notifier_;
    OnFailure on_failure_;
    player::Player player_;
    std::shared_ptr<CallbackQueue> queue_;
};

}  // namespace ivory::session
