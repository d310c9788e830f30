#pragma once

#include <cstddef>
#include <functional>
#include <list>

#include "platform/thread.hpp"

namespace ivory::train {

/// Threads that share out numbered tasks.
class Workers {
public:
    using Task = std::function<void(std::size_t number, std::size_t thread)>;

    /// Throws Error if the system refuses a thread.
    explicit Workers(int count);

    std::size_t size() const { return threads_.size(); }

    /// Runs `task` once for each number below `count`, and waits. Once a task has thrown, no other begins,
    /// and its exception is thrown here.
    void for_each(std::size_t count, const Task& task);

private:
    std::list<Thread> threads_;
};

}  // namespace ivory::train
