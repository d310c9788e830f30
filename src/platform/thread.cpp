#include "platform/thread.hpp"

#include <system_error>
#include <utility>

#include "platform/error.hpp"

namespace ivory {

Thread::Thread(Task first) {
    if (first) tasks_.push_back(std::move(first));
    constexpr std::size_t stack_bytes = std::size_t{8} << 20;
    const auto run = [](void* self) -> void* {
        static_cast<Thread*>(self)->run_tasks();
        return nullptr;
    };
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, stack_bytes);
    const int failure = pthread_create(&handle_, &attributes, run, this);
    pthread_attr_destroy(&attributes);
    if (failure != 0) throw Error("cannot start a thread: " + std::generic_category().message(failure));
}

Thread::~Thread() {
    {
        const std::scoped_lock lock{mutex_};
        closing_ = true;
    }
    changed_.notify_all();
    pthread_join(handle_, nullptr);
}

void Thread::post(Task task) {
    {
        const std::scoped_lock lock{mutex_};
        tasks_.push_back(std::move(task));
    }
    changed_.notify_all();
}

bool Thread::busy() const {
    const std::scoped_lock lock{mutex_};
    return !tasks_.empty();
}

void Thread::wait() const {
    std::unique_lock lock{mutex_};
    changed_.wait(lock, [this] { return tasks_.empty(); });
}

void Thread::run_tasks() {
    std::unique_lock lock{mutex_};
    while (true) {
        changed_.wait(lock, [this] { return closing_ || !tasks_.empty(); });
        if (tasks_.empty()) return;
        Task task = std::move(tasks_.front());
        lock.unlock();
        std::exchange(task, nullptr)();
        lock.lock();
        tasks_.pop_front();
        changed_.notify_all();
    }
}

}  // namespace ivory
