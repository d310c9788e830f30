#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <list>
#include <mutex>
#include <optional>

#include "platform/thread.hpp"
#include "search/limits.hpp"

namespace ivory::player {

/// A Thread whose jobs can be stopped. Each has its own signals, so a stop is never lost or passed to the
/// next.
class WorkQueue {
public:
    struct Job {
        /// Returns the earliest time to finish.
        std::function<search::TimePoint(const search::Signals&)> work;
        /// Follows the work at that time, once the job is neither infinite nor pondering; or when it is
        /// stopped.
        std::function<void()> finish;
        bool bounded = true;  ///< Whether the work ends by itself.
        bool infinite = false;
        bool ponder = false;
    };

    /// Stops every job, and lets each finish.
    ~WorkQueue() { stop_all(); }

    void add(Job job);
    void stop_all();
    void stop_open_ended();
    void ponder_hit();
    bool busy() const { return thread_ && thread_->busy(); }
    /// Whether an unfinished job with a `finish` has not been stopped.
    bool owes_answer() const;
    void wait() const {
        if (thread_) thread_->wait();
    }

private:
    struct Entry {
        Job job;
        search::Signals signals;

        bool is_held() const { return !signals.stop && (job.infinite || signals.pondering); }
        bool is_open_ended() const { return is_held() || !job.bounded; }
    };

    template <typename Change>
    void signal_each(Change change);
    void run_next();

    mutable std::mutex mutex_;
    std::condition_variable changed_;
    /// Saves a walk through the queue at each `go` of a long script.
    std::atomic<bool> may_have_open_ended_ = false;
    std::list<Entry> entries_;      ///< The first is running.
    std::optional<Thread> thread_;  ///< Last, so that it finishes the jobs before they are destroyed.
};

}  // namespace ivory::player
