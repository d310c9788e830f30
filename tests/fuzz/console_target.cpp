#include <fmt/format.h>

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
#include "session/movetext.hpp"
#include "session/play.hpp"

namespace ivory::fuzz {
namespace {

/// All that a command could change in a session, as text.
std::string state_of(const session::Session& session) {
    std::string text = fmt::format(
        "{} {} {} {} {} {} {} {} {} {} {} {} {} ", static_cast<int>(session.state().phase()),
        notation::to_fen(session.state().main_line.position()),
        notation::to_fen(session.state().next_start.position()), session.state().main_line.moves().size(),
        can_redo(session.state()), session.state().score().text(Colour::white),
        session.state().score().text(Colour::black), name_of(session.state().seats.white),
        name_of(session.state().seats.black), session.thinking_time().count(),
        session.state().time_control.has_value(), session.state().auto_reply, session.state().unsaved());
    for (const Square square : all_squares)
        text += static_cast<char>('a' + session.state().board()[square].code());
    return text + to_text(session::movetext(session.state().tree)) + std::to_string(session.state().node());
}

console::DisplayMode mode_for(std::string_view input) {
    if (!input.starts_with("#terminal")) return {};
    return {true, false, console::Style{{true, true, true}}};
}

/// `perft N PROGRAM` would start any program, and `set` could take all the machine's memory.
bool reaches_beyond_sandbox(std::string_view line) {
    const bool is_plain_perft =
        line.starts_with("perft ") && line.find_first_not_of("0123456789", 6) == std::string_view::npos;
    if (holds(line, "perft") && !is_plain_perft) return true;
    return holds(line, "set") && (holds(line, "threads") || holds(line, "hash") || !Sandbox::confines(line));
}

/// Slow work gets a moment, and then Ctrl-C.
void settle(session::Session& session, console::Console& console) {
    session.wait(std::chrono::milliseconds{3});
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
    console::Display display{out, errors, mode_for(input)};
    console::Console console{session, display};

    // A real script reaches the console as UTF-8 too.
    const std::string text = notation::to_utf8(input);
    std::string state = state_of(session);
    for (const std::string_view line : lines_of(text)) {
        const std::string lowered = notation::lower_case(line);
        if ((holds(lowered, "save") || holds(lowered, "load") || holds(lowered, "games")) &&
            !Sandbox::confines(line))
            continue;
        if (reaches_beyond_sandbox(lowered)) continue;
        // A line that does not answer the question makes a queen before it is executed, and one that
        // ends a paste loads it first.
        const bool was_asked = holds(console.prompt(), "Promote") || holds(console.prompt(), "pgn");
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
        require(!display.mode().plain || notation::terminal_safe_lines(printed) == printed,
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
