#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <utility>

#include "platform/error.hpp"

namespace ivory::terminal {

/// The self-pipe trick: a thread or a signal handler writes a byte to wake a thread that is polling.
class SelfPipe {
public:
    SelfPipe() {
        if (pipe(ends_.data()) != 0) throw Error{"cannot create a pipe"};
        for (int& end : ends_) {
            // Move above the standard streams, in case one of them is closed and the pipe took its number.
            close(std::exchange(end, fcntl(end, F_DUPFD_CLOEXEC, STDERR_FILENO + 1)));
        }
        fcntl(write_end(), F_SETFL, O_NONBLOCK);
    }
    ~SelfPipe() {
        for (const int end : ends_) close(end);
    }
    SelfPipe(const SelfPipe&) = delete;
    SelfPipe& operator=(const SelfPipe&) = delete;

    int read_end() const { return ends_[0]; }
    int write_end() const { return ends_[1]; }

private:
    std::array<int, 2> ends_{};
};

}  // namespace ivory::terminal
