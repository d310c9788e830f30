#include "console/console.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <exception>
#include <utility>

#include "console/commands/arguments.hpp"
#include "console/commands/handlers.hpp"
#include "formats/pgn/reader.hpp"
#include "notation/typed_move.hpp"
#include "notation/words.hpp"
#include "platform/error.hpp"
#include "session/cursor.hpp"
#include "session/play.hpp"

namespace ivory::console {
namespace {

void check_use(const Command& command, std::string_view arguments, bool in_setup) {
    if (!command.works(in_setup)) {
        throw Error{fmt::format("'{}' {}", command.name,
                                in_setup ? "does not work in set-up; leave it with 'done' or 'cancel'"
                                         : "works only in set-up, which 'setup' starts")};
    }
    const bool optional = command.arguments.starts_with('[');
    if (!optional && command.arguments.empty() != arguments.empty()) refuse_arguments(command.name);
}

/// A log puts a time and a direction before each of UCI's `position` and `go` lines.
std::string_view without_log_prefix(std::string_view line) {
    std::size_t start = std::min(line.find("position startpos"), line.find("position fen "));
    for (const std::string_view lead : {"> go ", ">go ", ": go ", ":go ", "- go "}) {
        const std::size_t place = line.find(lead);
        if (place != std::string_view::npos) start = std::min(start, place + lead.find('g'));
    }
    if (start == std::string_view::npos || find_command(split_first(line).first) != nullptr) return line;
    const std::string_view prefix = line.substr(0, start);
    // A pasted game's comment may hold the same words.
    const bool has_direction =
        prefix.find_first_of("<>") != std::string_view::npos && prefix.find('{') == std::string_view::npos;
    return has_direction ? line.substr(start) : line;
}

std::string prompt_for(Colour mover, std::string_view detail, const Style& style) {
    return style.apply(Emphasis::strong, name_of(mover)) + style.apply(Emphasis::faint, detail) +
           style.apply(Emphasis::strong, ">") + " ";
}

}  // namespace

Console::Console(session::Session& session, Display& display) : context_{session, display} {
    if (display.mode().prompts() || state().shows_game()) context_.printer.show_board();
}

void Console::feed(std::string_view text, std::int64_t number) {
    const std::string spaced = with_plain_spaces(text);
    const std::string_view line = notation::trimmed(spaced);
    if (!paste_ && (line.starts_with('#') || (line.empty() && !is_interactive()))) return;
    line_number_ = number;
    context_.display.set_line_number(number);
    attempt([&] { paste_ ? continue_paste(line) : take_line(line); });
}

void Console::refuse(std::string_view cause, std::int64_t number) {
    context_.display.set_line_number(number);
    context_.display.refuse(cause);
}

void Console::end_input() {
    if (is_interactive()) {
        finish();
    } else {
        if (paste_) attempt([this] { finish_paste(); });
        feed("quit", line_number_);
    }
}

void Console::poll() {
    if (finished_) return;
    awaits_session_ = awaits_session_ && context_.session.busy();
    if (held_line_ && !context_.session.busy()) feed(*std::exchange(held_line_, std::nullopt), line_number_);
    context_.printer.refresh();
}

void Console::interrupt() {
    const bool working = context_.session.busy();
    const bool pending =
        context_.question || paste_ || context_.display.has_more() || context_.printer.picked();
    context_.session.interrupt();
    context_.question.reset();
    paste_.reset();
    context_.display.drop_more();
    context_.printer.pick(Square{});
    if (working) {
        context_.display.say("Stopped.");
    } else if (!pending) {
        context_.display.remark("Type 'quit' to leave.");
    }
}

void Console::finish() {
    if (std::exchange(finished_, true)) return;
    context_.session.interrupt();
    context_.display.say("Final Score:");
    handle::score(context_, {});
    context_.printer.stop();
}

/// A person may type on while another view keeps the session busy; a script's lines always wait.
bool Console::busy() const {
    return held_line_ || (context_.session.busy() && (awaits_session_ || !is_interactive()));
}

std::string Console::prompt() const {
    const session::Session& session = context_.session;
    const Style& style = context_.display.style();
    if (context_.question) return style.apply(Emphasis::strong, context_.question->text) + " ";
    if (context_.display.has_more()) return style.apply(Emphasis::strong, "Enter shows more>") + " ";
    if (paste_) return style.apply(Emphasis::strong, "pgn>") + " ";
    const Colour mover = session.position().side_to_move();
    if (state().awaits_attempt())
        return prompt_for(mover, state().drill.retried_side ? " (retry)" : " (drill)", style);
    if (state().looking_back())
        return prompt_for(mover, state().in_variation() ? " (variation)" : " (looking back)", style);
    if (state().phase() == session::Phase::studying) return prompt_for(mover, " (study)", style);
    if (state().phase() != session::Phase::playing)
        return style.apply(Emphasis::strong, in_setup() ? "setup>" : "ivory>") + " ";

    std::string detail;
    // Without cursor codes the prompt cannot be redrawn, so a clock in it would stand still.
    if (const auto left = session.time_left(mover); left && state().clock && style.has_cursor())
        detail += " " + session::clock_text(*left);
    if (const Square picked = context_.printer.picked()) detail += fmt::format(" {} to", picked.name());
    if (state().computer_to_move() && !session.thinking()) detail += " (Enter lets the computer move)";
    return prompt_for(mover, detail, style);
}

CompletionState Console::completion_state() const { return {in_setup(), context_.session.position()}; }

void Console::return_to_screen() {
    context_.display.say("");
    context_.printer.show_board();
}

void Console::attempt(const std::function<void()>& action) {
    const bool was_busy = context_.session.busy();
    try {
        action();
    } catch (const std::exception& error) {
        refuse(cause_of(error), line_number_);
    }
    awaits_session_ = !was_busy && context_.session.busy();
    if (context_.question && is_interactive() && !context_.display.mode().prompts())
        context_.display.say(context_.question->text);
    if (context_.quitting) finish();
}

void Console::take_line(std::string_view line) {
    line = without_log_prefix(line);
    long_task_ = false;
    if (line.empty() && context_.display.has_more()) return context_.display.show_more();
    context_.display.drop_more();
    if (context_.question && answer_question(line)) return;
    session::Session& session = context_.session;
    if (line.empty()) {
        press_enter();
    } else if (starts_paste(line)) {
        paste_.emplace();
        continue_paste(line);
        if (paste_) context_.display.remark("Reading PGN. It ends at its result, or with Enter.");
    } else if (const auto yes = yes_or_no(line); yes && state().draw_offer) {
        session.apply(session::answer_draw, *yes);
    } else {
        execute(line);
    }
}

void Console::press_enter() {
    if (state().drill.active()) {
        if (!state().drill.is_open()) context_.session.next_problem();
    } else if (state().looking_back()) {
        context_.session.apply(session::step, 1);
    } else if (state().computer_to_move()) {
        context_.session.apply(session::request_move);
    }
}

/// Without tags, it must not be mistaken for a move such as `12. Nf3`, or replace a script's game unasked.
bool Console::starts_paste(std::string_view line) const {
    if (!formats::looks_like_pgn(line)) return false;
    if (line.find('[') != std::string_view::npos) return true;
    const bool is_one_move = notation::split_words(line).size() <= 2;
    if (is_interactive()) return !is_one_move || !state().shows_game();
    return !is_one_move && state().phase() != session::Phase::playing &&
           state().phase() != session::Phase::studying;
}

void Console::continue_paste(std::string_view line) {
    const Command* command = find_command(split_first(line).first);
    if (command != nullptr && command->works(in_setup()) && !paste_->is_nested()) {
        held_line_ = line;
        return finish_paste();
    }
    paste_->add(line);
    if (paste_->is_complete()) finish_paste();
}

void Console::finish_paste() { handle::paste(context_, std::exchange(paste_, std::nullopt)->text()); }

/// Returns whether the line has been dealt with. At a terminal, a command cancels the question.
bool Console::answer_question(std::string_view line) {
    Question question = *std::exchange(context_.question, std::nullopt);
    if (question.answer(line)) return true;
    if (!is_interactive()) {
        held_line_ = line;
        question.unanswered();
        return true;
    }
    if (find_command(split_first(line).first) != nullptr) return false;
    context_.question = std::move(question);
    return true;
}

void Console::execute(std::string_view line) {
    auto [name, arguments] = split_first(line);
    const Command* command = find_command(name);
    if (command == nullptr) {
        if (!notation::parse_square(line) && !notation::looks_like_move(line))
            refuse_unknown(name, in_setup());
        command = find_command("move");
        arguments = line;
    }
    const bool is_about_game = command->group == Group::playing || command->group == Group::studying;
    try {
        check_use(*command, arguments, in_setup());
        if (is_about_game && command->run != handle::move) context_.printer.pick(Square{});
        command->run(context_, arguments);
    } catch (const std::exception&) {
        if (command->run == handle::save && !is_interactive()) failed_to_save_ = true;
        throw;
    }
    long_task_ = state().computers == session::Computers::whole_game || context_.session.review_progress() ||
                 command->run == handle::games || !context_.session.activity().empty() ||
                 command->group == Group::debugging;
}

}  // namespace ivory::console
