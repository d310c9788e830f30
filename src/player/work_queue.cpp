#include "player/work_queue.hpp"

#include <algorithm>
#include <utility>

namespace ivory::player {

void WorkQueue::add(Job job) {
    if (!thread_) thread_.emplace();
    {
        const std::lock_guard lock{mutex_};
        Entry& entry = entries_.emplace_back();
        entry.signals.pondering = job.ponder;
        entry.job = std::move(job);
        if (entry.is_open_ended()) may_have_open_ended_ = true;
    }
    thread_->post([this] { run_next(); });
}

template <typename Change>
void WorkQueue::signal_each(Change change) {
    {
        const std::lock_guard lock{mutex_};
        for (Entry& entry : entries_) change(entry);
    }
    changed_.notify_all();
}

void WorkQueue::stop_all() {
    signal_each([](Entry& entry) { entry.signals.stop = true; });
}

void WorkQueue::stop_open_ended() {
    if (!may_have_open_ended_.exchange(false)) return;
    signal_each([](Entry& entry) {
        if (entry.is_open_ended()) entry.signals.stop = true;
    });
}

void WorkQueue::ponder_hit() {
    signal_each([](Entry& entry) { entry.signals.pondering = false; });
}

bool WorkQueue::owes_answer() const {
    const std::lock_guard lock{mutex_};
    return std::ranges::any_of(entries_,
                               [](const Entry& entry) { return entry.job.finish && !entry.signals.stop; });
}

void WorkQueue::run_next() {
    std::unique_lock lock{mutex_};
    const Entry& entry = entries_.front();
    lock.unlock();
    const search::TimePoint earliest = entry.job.work(entry.signals);
    lock.lock();
    changed_.wait(lock, [&entry] { return !entry.is_held(); });
    if (earliest != search::TimePoint{})
        changed_.wait_until(lock, earliest, [&entry] { return entry.signals.stop.load(); });
    lock.unlock();
    if (entry.job.finish) entry.job.finish();
    lock.lock();
    entries_.pop_front();
}

}  // namespace ivory::player
