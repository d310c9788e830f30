#include "platform/standard_streams.hpp"

#include <poll.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>

namespace ivory {
namespace {

/// With no events requested, poll still reports errors and hang-ups.
constexpr pollfd output_watch{STDOUT_FILENO, 0, 0};

}  // namespace

void set_up_terminal_output() {}

void ignore_write_signals() {
    for (const int fatal : {SIGPIPE, SIGXFSZ}) static_cast<void>(std::signal(fatal, SIG_IGN));
}

bool output_is_closed() {
    pollfd watch = output_watch;
    return poll(&watch, 1, 0) > 0;
}

std::string_view read_standard_input(std::span<char> buffer) {
    while (true) {
        std::array watches{pollfd{STDIN_FILENO, POLLIN, 0}, output_watch};
        if (poll(watches.data(), watches.size(), -1) < 0 && errno == EINTR) continue;
        if (watches.back().revents != 0) return {};
        const ssize_t count = read(STDIN_FILENO, buffer.data(), buffer.size());
        if (count >= 0) return {buffer.data(), static_cast<std::size_t>(count)};
        if (errno != EINTR && errno != EAGAIN) return {};
    }
}

}  // namespace ivory
