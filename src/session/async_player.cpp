#include "session/async_player.hpp"

#include <exception>
#include <utility>
#include <vector>

#include "platform/error.hpp"

namespace ivory::session {

void Notifier::on_notify(std::function<void()> wake) {
    const std::lock_guard lock{mutex_};
    wake_ = std::move(wake);
}

void Notifier::notify() {
    const std::lock_guard lock{mutex_};
    notified_ = true;
    changed_.notify_one();
    if (wake_) wake_();
}

bool Notifier::wait_for(search::Milliseconds patience) {
    std::unique_lock lock{mutex_};
    return changed_.wait_for(lock, patience, [this] { return std::exchange(notified_, false); });
}

struct AsyncPlayer::CallbackQueue {
    std::mutex mutex;
    std::vector<std::function<void()>> callbacks;
};

AsyncPlayer::Send AsyncPlayer::sender_to(std::shared_ptr<CallbackQueue> queue) const {
    return [queue = std::move(queue), &notifier = notifier_](std::function<void()> callback) {
        std::unique_lock lock{queue->mutex};
        queue->callbacks.push_back(std::move(callback));
        lock.unlock();
        notifier.notify();
    };
}

void AsyncPlayer::go(player::Request request) {
    cancel();
    const auto queue = std::make_shared<CallbackQueue>();
    const Send send = sender_to(queue);
    if (request.on_report) {
        request.on_report = [send, on_report = request.on_report](const search::Report& report) {
            send([=] { on_report(report); });
        };
    }
    request.on_answer = [this, send, on_answer = request.on_answer](const player::Answer& answer) {
        send([this, on_answer, answer] {
            queue_.reset();
            if (!answer.failure.empty()) on_failure_(answer.failure);
            on_answer(answer);
        });
    };
    player_.go(std::move(request));
    queue_ = queue;
}

void AsyncPlayer::run(Task task) {
    cancel();
    const auto queue = std::make_shared<CallbackQueue>();
    player_.post([this, send = sender_to(queue), task = std::move(task)](search::Searcher& searcher,
                                                                         const search::Signals& signals) {
        try {
            task(searcher, signals, send);
        } catch (const std::exception& error) {
            send([this, cause = std::string{cause_of(error)}] { on_failure_(cause); });
        }
        send([this] { queue_.reset(); });
    });
    queue_ = queue;
}

void AsyncPlayer::cancel() {
    player_.stop();
    queue_.reset();
}

void AsyncPlayer::deliver_results() {
    const std::shared_ptr<CallbackQueue> queue = queue_;
    if (!queue) return;
    std::unique_lock lock{queue->mutex};
    const auto callbacks = std::exchange(queue->callbacks, {});
    lock.unlock();
    // A callback may cancel the job.
    for (const auto& callback : callbacks) {
        if (queue_ == queue) callback();
    }
}

}  // namespace ivory::session
