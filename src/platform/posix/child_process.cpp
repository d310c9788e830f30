#include "platform/child_process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <mutex>
#include <system_error>

#include "platform/error.hpp"
#include "platform/posix/argv.hpp"

// POSIX leaves this declaration to the program, and macOS has it in no header.
extern "C" char** environ;  // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)

namespace ivory {
namespace {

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
    // macOS cannot create a pipe with close-on-exec, so no other child may start until the flag is set.
    static std::mutex spawning;
    const std::scoped_lock lock{spawning};
    // The input is a socket, since send can be told not to raise SIGPIPE.
    std::array input{-1, -1};
    std::array output{-1, -1};
    const bool is_connected =
        socketpair(AF_UNIX, SOCK_STREAM, 0, input.data()) == 0 && pipe(output.data()) == 0;
    if (is_connected) {
        for (const int end : {input[0], input[1], output[0], output[1]}) fcntl(end, F_SETFD, FD_CLOEXEC);
        fcntl(input[1], F_SETFL, O_NONBLOCK);
    }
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
        const ssize_t sent = send(input_, text.data(), text.size(), MSG_NOSIGNAL);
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
}

bool ChildProcess::receive_before(std::chrono::steady_clock::time_point deadline) {
    if (output_has_ended_) return false;
    const auto left =
        std::chrono::ceil<std::chrono::milliseconds>(deadline - std::chrono::steady_clock::now());
    if (left.count() < 0) return false;
    pollfd end{output_, POLLIN, 0};
    const int ready = poll(&end, 1, static_cast<int>(left.count()));
    if (ready > 0) receive();
    return ready != 0;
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
