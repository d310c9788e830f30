#include "train/workers.hpp"

#include <fmt/format.h>

#include <atomic>
#include <exception>

#include "platform/error.hpp"

namespace ivory::train {

Workers::Workers(int count) {
    try {
        while (std::ssize(threads_) < count) threads_.emplace_back();
    } catch (const Error&) {
        throw Error(
            fmt::format("the system gave only {} of {} threads: lower --threads", threads_.size(), count));
    }
}

void Workers::for_each(std::size_t count, const Task& task) {
    std::atomic<std::size_t> next = 0;
    std::atomic<bool> has_failed = false;
    std::exception_ptr failure;
    std::size_t thread_number = 0;
    for (Thread& thread : threads_) {
        thread.post([&, own_number = thread_number++] {
            try {
                for (std::size_t number = next++; number < count && !has_failed; number = next++)
                    task(number, own_number);
            } catch (...) {
                if (!has_failed.exchange(true)) failure = std::current_exception();
            }
        });
    }
    for (const Thread& thread : threads_) thread.wait();
    if (failure) std::rethrow_exception(failure);
}

}  // namespace ivory::train
