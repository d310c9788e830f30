#include "platform/child_process.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <system_error>

#include "platform/error.hpp"
#include "platform/posix/argv.hpp"

namespace ivory {
namespace {

/// Far above any line of a protocol. Without a limit, a child that never ends a line would fill the memory.
constexpr std::size_t max_child_line = std::size_t{16} << 20;

/// Returns an error number, or 0.
int spawn(std::vector<std::string>& command, int input, int output, pid_t& process) {
    const std::vector<char*> argv = make_argv(command);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    const int failure = posix_spawnp(&process, argv[0], &actions, nullptr, argv.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

}  // namespace

ChildProcess::ChildProcess(std::vector<std::string> command) {
    // The input is a socket, since writing to one whose reader has gone need not raise SIGPIPE.
    std::array input{-1, -1};
    std::array output{-1, -1};
    const bool is_connected = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, input.data()) == 0 &&
                              pipe2(output.data(), O_CLOEXEC) == 0;
    const int failure = is_connected ? spawn(command, input[0], output[1], process_) : errno;
    close(input[0]);
    close(output[1]);
    input_ = input[1];
    output_ = output[0];
    if (failure == 0) return;
    close(input_);
    close(output_);
    throw Error(fmt::format("cannot start {}: {}", command[0], std::generic_category().message(failure)));
}

ChildProcess::~ChildProcess() {
    if (!exit_code_) kill(process_, SIGKILL);
    wait();
    close_input();
    close(output_);
}

void ChildProcess::write(std::string_view text) {
    while (!text.empty()) {
        const ssize_t sent = send(input_, text.data(), text.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
        if (sent >= 0) {
            text.remove_prefix(sent);
            continue;
        }
        if (errno != EAGAIN && errno != EINTR) throw Error("the other program has stopped listening");
        std::array<pollfd, 2> ends{{{input_, POLLOUT, 0}, {output_has_ended_ ? -1 : output_, POLLIN, 0}}};
        if (poll(ends.data(), ends.size(), -1) > 0 && ends[1].revents != 0) receive();
    }
}

void ChildProcess::close_input() {
    if (input_ >= 0) close(input_);
    input_ = -1;
}

void ChildProcess::receive() {
    constexpr std::size_t chunk = std::size_t{1} << 16;
    received_.erase(0, consumed_);
    consumed_ = 0;
    const std::size_t kept = received_.size();
    received_.resize(kept + chunk);
    const ssize_t count = read(output_, &received_[kept], chunk);
    output_has_ended_ = count == 0 || (count < 0 && errno != EINTR);
    received_.resize(count > 0 ? kept + count : kept);
    if (output_has_ended_ && kept != 0 && received_.back() != '\n') received_ += '\n';
}

std::optional<std::string> ChildProcess::read_line(std::chrono::milliseconds timeout) {
    using Clock = std::chrono::steady_clock;
    const Clock::time_point deadline = Clock::now() + timeout;
    while (!has_line()) {
        if (received_.size() - consumed_ > max_child_line)
            throw Error("the other program's line is too long");
        const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now()).count();
        if (output_has_ended_ || left < 0) return std::nullopt;
        pollfd end{output_, POLLIN, 0};
        const int ready = poll(&end, 1, static_cast<int>(left));
        if (ready == 0) return std::nullopt;
        if (ready > 0) receive();
    }
    const std::size_t end = received_.find('\n', consumed_);
    std::string line = received_.substr(consumed_, end - consumed_);
    consumed_ = end + 1;
    if (line.ends_with('\r')) line.pop_back();
    return line;
}

int ChildProcess::wait() {
    if (!exit_code_) {
        int status = 0;
        while (waitpid(process_, &status, 0) < 0 && errno == EINTR) {
        }
        exit_code_ = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
    }
    return *exit_code_;
}

}  // namespace ivory
