#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>

#include "console/options.hpp"

namespace ivory::session {
class Session;
}

namespace ivory::console {

/// The console on the standard streams, for any event loop to drive. It never blocks: a thread of its own
/// waits for input, and touches nothing of the session. There may be one at a time.
class Driver {
public:
    /// `wake` is called from any thread, and must arrange for pump() to be called soon. Throws Error if
    /// the file of the options cannot be opened.
    Driver(session::Session& session, const Options& options, std::function<void()> wake);
    /// Gives the terminal back as it was.
    ~Driver();
    Driver(const Driver&) = delete;
    Driver& operator=(const Driver&) = delete;

    /// Executes the lines whose turn has come, and brings the prompt up to date. Call it on the session's
    /// thread: once at the start, and after each wake, the session's included (poll the session first).
    /// A change that another view makes to the session is printed without it.
    void pump();
    /// How soon a poll and a pump() are due even without a wake: when the running clock shows its next
    /// second.
    std::optional<std::chrono::milliseconds> next_tick() const;

    /// Whether `quit` or the end of input has been executed, and the final score printed.
    bool finished() const;
    /// Ends without a question, as when another view is closed. Prints the final score, if that is not done.
    void finish();
    int exit_status() const;

private:
    class Parts;
    std::unique_ptr<Parts> parts_;
};

/// Drives a console until it has finished, and returns the exit status.
int run(session::Session& session, const Options& options);

}  // namespace ivory::console
