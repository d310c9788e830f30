#pragma once

#include <pthread.h>

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>

namespace ivory {

/// The one way to run work in the background: a thread that runs tasks in the order given, and sleeps between
/// them. Its stack is deep enough for the search, which std::thread cannot ask for: Windows gives 1 MB by
/// default and macOS 512 KB.
class Thread {
public:
    /// It must not throw.
    using Task = std::function<void()>;

    /// Throws Error if the system has no thread to give.
    explicit Thread(Task first = {});
    /// Runs the tasks that are left.
    ~Thread();
    Thread(const Thread&) = delete;
    Thread& operator=(const Thread&) = delete;

    void post(Task task);
    /// Whether a task is running or waiting.
    bool busy() const;
    /// Returns once no task is.
    void wait() const;

private:
    void run_tasks();

    mutable std::mutex mutex_;
    mutable std::condition_variable changed_;
    std::deque<Task> tasks_;  ///< The first is running.
    bool closing_ = false;
    pthread_t handle_{};
};

}  // namespace ivory
