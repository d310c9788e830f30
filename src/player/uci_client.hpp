#pragma once

#include <chrono>
#include <string>
#include <string_view>
#include <vector>

#include "platform/child_process.hpp"
#include "search/limits.hpp"

namespace ivory::player {

/// Another engine, as a child process that speaks UCI. Each call throws Error if it ends or does not answer
/// in time, and on `signals.stop`.
class UciClient {
public:
    /// Starts the program, with its arguments, and waits for `uciok`. The signals must outlive it.
    UciClient(const std::vector<std::string>& command, std::chrono::seconds patience,
              const search::Signals& signals);

    /// As it names itself, made safe for a terminal.
    const std::string& name() const { return name_; }
    /// Whole lines, each with its end.
    void send(std::string_view lines) { process_.write(lines); }
    bool has_line() const { return process_.has_line(); }
    /// `command` is what it should be answering.
    std::string next_line(search::TimePoint deadline, std::string_view command);
    /// Drops all that it says before it answers `isready`.
    void await_ready(search::TimePoint deadline);

private:
    std::string name_;
    const search::Signals& signals_;
    ChildProcess process_;
};

}  // namespace ivory::player
