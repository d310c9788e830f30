#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "console/completion.hpp"
#include "console/context.hpp"
#include "console/pgn_paste.hpp"

namespace ivory::console {

/// The command language on a session. It reads nothing and never blocks: lines are fed to it, and it
/// remembers an open question or a slow command between them. It belongs to the session's thread.
class Console {
public:
    Console(session::Session& session, Display& display);

    /// Only while not busy(). `number` is the line's place in a script, for messages.
    void feed(std::string_view text, std::int64_t number = 0);
    /// Reports an error in a line.
    void refuse(std::string_view cause, std::int64_t number);
    /// Only while not busy(). A script's open question gets its default answer, and the console finishes.
    void end_input();
    /// Call it after the session's poll().
    void poll();
    /// Ctrl-C: stops slow work, drops a question or a paste, and puts down a man in hand.
    void interrupt();
    /// Prints the final score, once.
    void finish();

    /// Whether the next line has to wait for the last one's work.
    bool busy() const;
    /// Whether that work is of a kind that people stop on purpose: `cvc`, `review`, `games` or a debugger's.
    bool has_long_task() const { return busy() && long_task_; }
    bool finished() const { return finished_; }
    /// Whether a script's `save` was refused.
    bool failed_to_save() const { return failed_to_save_; }

    std::string prompt() const;
    CompletionState completion_state() const;
    /// For a terminal that has a new size.
    void redraw() { context_.printer.refresh(true); }
    /// Draws the board anew, after Ctrl-Z and `fg`.
    void return_to_screen();

private:
    void attempt(const std::function<void()>& action);
    bool starts_paste(std::string_view line) const;
    void continue_paste(std::string_view line);
    void finish_paste();
    void press_enter();
    void take_line(std::string_view line);
    bool answer_question(std::string_view line);
    void execute(std::string_view line);
    bool is_interactive() const { return context_.display.mode().interactive; }
    const session::State& state() const { return context_.session.state(); }
    bool in_setup() const { return state().draft.has_value(); }

    Context context_;
    std::int64_t line_number_ = 0;
    std::optional<PgnPaste> paste_;
    /// A line that ended a paste, or a script's that was no answer to a question. It waits for that work to
    /// end.
    std::optional<std::string> held_line_;
    bool awaits_session_ = false;
    bool long_task_ = false;
    bool finished_ = false;
    bool failed_to_save_ = false;
};

}  // namespace ivory::console
