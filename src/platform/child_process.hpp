#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ivory {

/// Another program, with pipes to its standard input and output. The destructor kills it.
class ChildProcess {
public:
    /// The program, looked up on the PATH, then its arguments. Throws Error if it cannot be started.
    explicit ChildProcess(std::vector<std::string> command);
    ~ChildProcess();
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;

    /// Buffers the child's output while it writes, so the two cannot deadlock. Throws Error if the child has
    /// closed its input.
    void write(std::string_view text);
    void close_input();

    /// The next line, without its ending; nothing if none comes in time, or the output has ended.
    std::optional<std::string> read_line(std::chrono::milliseconds timeout);
    /// Whether a whole line is already buffered.
    bool has_line() const { return received_.find('\n', consumed_) != std::string::npos; }
    bool output_has_ended() const { return output_has_ended_; }

    /// Waits for the child to end. The result is its exit code, or 128 plus the signal that ended it.
    int wait();

private:
    void receive();

    int process_ = 0;
    int input_ = -1;
    int output_ = -1;
    std::optional<int> exit_code_;
    std::string received_;
    std::size_t consumed_ = 0;
    bool output_has_ended_ = false;
};

}  // namespace ivory
