#pragma once

#include <filesystem>
#include <fstream>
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

    /// Appends each later line, read or written, to this file with its time. An empty path ends the log.
    /// Throws Error, and keeps the old log, if the file cannot be opened.
    void log_to(const std::filesystem::path& file);
    void log_input(std::string_view text);

private:
    void log(std::string_view direction, std::string_view text);

    mutable std::mutex mutex_;
    std::ostream& stream_;
    std::filesystem::path log_file_;
    std::ofstream log_;
};

}  // namespace ivory::uci
