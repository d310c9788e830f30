#pragma once

#include <cstdint>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <utility>

#include "platform/thread.hpp"

namespace ivory::console {

/// The result of one attempt to read a line.
struct Input {
    enum class Kind : std::uint8_t { line, refusal, abandoned, end };

    Kind kind = Kind::end;
    std::string text = {};  ///< The line, or the cause of its refusal.
    std::int64_t number = 0;
};

/// Reads in the background, one line at a time and only when asked, so that each gets the right prompt. A
/// read that is under way must be told to end before this is destroyed.
class InputThread {
public:
    InputThread(std::function<Input()> read, std::function<void()> wake)
        : read_(std::move(read)), wake_(std::move(wake)) {}

    /// Does nothing if a line is on its way, or waits to be taken.
    void ask() {
        if (std::exchange(asked_, true)) return;
        thread_.post([this] {
            Input input = read_();
            const std::scoped_lock lock{mutex_};
            input_ = std::move(input);
            wake_();
        });
    }

    std::optional<Input> take() {
        const std::scoped_lock lock{mutex_};
        if (input_) asked_ = false;
        return std::exchange(input_, std::nullopt);
    }

private:
    std::function<Input()> read_;
    std::function<void()> wake_;
    bool asked_ = false;
    std::mutex mutex_;
    std::optional<Input> input_;
    Thread thread_;
};

}  // namespace ivory::console
