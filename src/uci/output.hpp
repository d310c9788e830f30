#pragma once

#include <iosfwd>
#include <mutex>
#include <string_view>

namespace ivory::uci {

/// The engine's side of the conversation, for any thread: whole lines of ASCII, each flushed.
class Output {
public:
    explicit Output(std::ostream& stream) : stream_(stream) {}

    void line(std::string_view text);
    /// An `info string`.
    void info_string(std::string_view text);
    /// Whether a write has failed, so that nobody hears the engine.
    bool has_failed() const;

private:
    mutable std::mutex mutex_;
    std::ostream& stream_;
};

}  // namespace ivory::uci
