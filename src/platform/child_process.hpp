#pragma once

#include <chrono>
#include <cstddef>
#include <optional>
#include <span>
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
    void write(std::span<const std::byte> bytes) {
        write(std::string_view{reinterpret_cast<const char*>(bytes.data()), bytes.size()});
    }
    void close_input();

    /// The next line, without its ending; nothing if none comes in time, or the output has ended.
    std::optional<std::string> read_line(std::chrono::milliseconds timeout);
    /// Fills all of `bytes`. If too few come in time, or the output ends, it returns false and consumes none.
    [[nodiscard]] bool read_exactly(std::span<std::byte> bytes, std::chrono::milliseconds timeout);
    /// Whether a whole line is already buffered.
    bool has_line() const { return unread().find('\n') != std::string_view::npos; }
    bool output_has_ended() const { return output_has_ended_; }

    /// Waits for the child to end. The result is its exit code, or 128 plus the signal that ended it.
    int wait();

private:
#if defined(_WIN32)
    using Handle = void*;
#else
    using Handle = int;
#endif

    std::string_view unread() const { return std::string_view{received_}.substr(consumed_); }
    void receive();
    /// Waits for more output and buffers it. False once the deadline has passed or the output has ended.
    bool receive_before(std::chrono::steady_clock::time_point deadline);

    Handle process_{};
    Handle input_{};
    Handle output_{};
    std::optional<int> exit_code_;
    std::string received_;
    std::size_t consumed_ = 0;
    bool output_has_ended_ = false;
};

}  // namespace ivory
