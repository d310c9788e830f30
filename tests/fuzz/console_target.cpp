#include <fmt/core.h>

#include <algorithm>
#include <sstream>
#include <string>
#include <thread>
#include <utility>

#include "console/console.hpp"
#include "fuzz/checks.hpp"
#include "fuzz/sandbox.hpp"
#include "fuzz/targets.hpp"
#include "notation/encoding.hpp"
#include "notation/fen.hpp"
#include "notation/words.hpp"

namespace ivory::fuzz {
namespace {

/// All that a command could change in a session, as text.
std::string state_of(const session::Session& session) {
    std::string text = fmt::format(
        "{} {} {} {} {} {} {} {} {} {} {} {} {} ", static_cast<int>(session.phase()),
        notation::to_fen(session.position()), notation::to_fen(session.next_start()),
        session.game().moves().size(), session.undone_moves().size(), session.score().text(Colour::white),
        session.score().text(Colour::black), name_of(session.seats().white), name_of(session.seats().black),
        session.thinking_time().count(), session.time_control().has_value(), session.auto_reply(),
        session.unsaved());
    for (const Square square : all_squares)
        text += static_cast<char>('a' + session.shown_board()[square].code());
    return text;
}

console::Surroundings surroundings_for(std::string_view input) {
    if (!input.starts_with("#terminal")) return {};
    return {true, false, console::Ink{{true, true, true}}};
}

/// Slow work gets a moment, and then Ctrl-C.
void settle(session::Session& session, console::Console& console) {
    session.wait_for(std::chrono::milliseconds{3});
    console.poll();
    while (console.busy() || session.busy()) {
        console.interrupt();
        std::this_thread::yield();
        session.poll();
        console.poll();
    }
}

}  // namespace

void try_console(std::string_view input) {
    const Sandbox sandbox;
    session::Session session{{.seed = 1,
                              .book = formats::Book{"book.bin"},
                              .now = [now = std::chrono::steady_clock::now()] { return now; }}};
    std::ostringstream out;
    std::ostringstream errors;
    console::Display display{out, errors, surroundings_for(input)};
    console::Console console{session, display, best_tier(), [] {}};

    // A real script reaches the console as UTF-8 too.
    const std::string text = notation::to_utf8(input);
    std::string state = state_of(session);
    for (const std::string_view line : lines_of(text)) {
        const std::string lowered = notation::lower_case(line);
        if ((holds(lowered, "save") || holds(lowered, "load")) && !Sandbox::confines(line)) continue;
        // A line that does not answer the question makes a queen before it is obeyed.
        const bool was_asked = holds(console.prompt(), "Promote");
        console.feed(line);
        settle(session, console);

        const std::string before = std::exchange(state, state_of(session));
        const bool has_changed = before != state;
        const std::string complaint = errors.str();
        const std::string printed = out.str() + complaint;
        out.str("");
        errors.str("");
        require(!complaint.starts_with("Error") || was_asked || !has_changed,
                "a refused command changes nothing");
        require(!display.surroundings().plain || notation::terminal_safe_lines(printed) == printed,
                "plain output has no control characters");
        require_no_library_message(printed, input);
        if (has_changed) require_playable(session.position());
        if (console.finished()) return;
    }
    console.end_input();
    settle(session, console);
    require(console.finished(), "the end of input ends the console");
}

}  // namespace ivory::fuzz
