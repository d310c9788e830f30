#pragma once

#include <chrono>
#include <cstdint>
#include <sstream>
#include <string>
#include <string_view>

#include "console/console.hpp"

namespace ivory::testing {

struct Printed {
    std::string out;
    std::string errors;
};

/// A console on a session of its own, whose clock stands still unless a test moves it.
class TestConsole {
public:
    explicit TestConsole(console::DisplayMode mode = {}, session::Options options = {.seed = 1});

    /// Feeds lines, separated by `\n` or `;`, each once the last has done its work.
    Printed type(std::string_view lines);
    /// Feeds them, and then ends the input.
    Printed run(std::string_view lines);
    /// Waits for work that is under way, and gives what was printed since the last call.
    Printed collect();
    std::string fen() { return type("fen").out; }

    session::TimePoint now = std::chrono::steady_clock::now();
    session::Session session;

private:
    std::ostringstream out_;
    std::ostringstream errors_;
    console::Display display_;
    std::int64_t line_number_ = 0;

public:
    console::Console console;
};

/// A person types, and the output is plain.
console::DisplayMode at_keyboard();
console::DisplayMode at_terminal(terminal::Capabilities capabilities = {true, true, true},
                                 terminal::Size size = {});

bool has(std::string_view text, std::string_view part);
int count_of(std::string_view text, std::string_view part);
std::string final_score(std::string_view white, std::string_view black);

}  // namespace ivory::testing
