#include <fmt/format.h>

#include "console/commands/arguments.hpp"
#include "console/commands/handlers.hpp"
#include "console/context.hpp"
#include "notation/san.hpp"
#include "notation/words.hpp"
#include "platform/error.hpp"

namespace ivory::console {
namespace {

using notation::equal_ignoring_case;

session::Seats read_seats(std::string_view command, std::string_view arguments) {
    const auto words = notation::split_words(arguments);
    if (words.size() != 2) refuse_arguments(command);
    return {session::parse_seat(words[0]), session::parse_seat(words[1])};
}

int read_steps(std::string_view arguments) {
    if (arguments.empty()) return 1;
    return read_number(arguments, 1, Position::max_counter, "the number of plies");
}

void suggest_next_step(Context& context) {
    const session::Session& session = context.session;
    if (!context.display.mode().prompts() || session.phase() != session::Phase::playing) return;
    const bool white = session.play.seats().white.is_human();
    const bool black = session.play.seats().black.is_human();
    if (!white && !black) {
        context.display.remark("Enter plays one move, and 'cvc' the whole game.");
    } else if (white != black && !session.play.auto_reply()) {
        context.display.remark("Type a move as e2 e4 or Nf3. With 'auto on' the computer answers by itself.");
    } else {
        context.display.remark("Type a move as e2 e4 or Nf3, or a square to see where its man can go.");
    }
}

std::string clock_setting(const session::Session& session) {
    const auto control = session.play.time_control();
    if (!control) return "The next game has no clock.";
    using Seconds = std::chrono::duration<double>;
    return fmt::format("The next game's clock is {:g}+{:g}.", Seconds{control->initial}.count() / 60,
                       Seconds{control->increment}.count());
}

std::string time_setting(const session::Session& session) {
    return fmt::format("The full engine thinks for {} ms.", session.engines.thinking_time().count());
}

}  // namespace

void handle::game(Context& context, std::string_view arguments) {
    context.session.play.start(read_seats("game", arguments));
    suggest_next_step(context);
}

void handle::players(Context& context, std::string_view arguments) {
    const session::Seats seats = read_seats("players", arguments);
    context.session.play.set_seats(seats);
    context.display.remark(
        fmt::format("White is {}, and Black {}.", name_of(seats.white), name_of(seats.black)));
}

void handle::cvc(Context& context, std::string_view /*arguments*/) { context.session.play.play_out(); }

void handle::auto_reply(Context& context, std::string_view arguments) {
    const bool on = equal_ignoring_case(arguments, "on");
    if (!on && !equal_ignoring_case(arguments, "off")) refuse_arguments("auto");
    context.session.play.set_auto_reply(on);
    context.display.remark(on ? "The computer answers by itself." : "The computer waits to be asked.");
}

void handle::resign(Context& context, std::string_view /*arguments*/) { context.session.play.resign(); }
void handle::draw(Context& context, std::string_view /*arguments*/) { context.session.play.offer_draw(); }
void handle::abort(Context& context, std::string_view /*arguments*/) { context.session.play.abort(); }
void handle::undo(Context& context, std::string_view arguments) {
    context.session.play.undo(read_steps(arguments));
}
void handle::redo(Context& context, std::string_view arguments) {
    context.session.play.redo(read_steps(arguments));
}
void handle::hint(Context& context, std::string_view /*arguments*/) {
    context.session.analysis.request_hint();
}
void handle::board(Context& context, std::string_view /*arguments*/) { context.printer.show_board(); }

void handle::clock(Context& context, std::string_view arguments) {
    if (arguments.empty()) return context.display.say(clock_setting(context.session));
    std::optional<session::TimeControl> control;
    if (!equal_ignoring_case(arguments, "off")) control = session::parse_time_control(arguments);
    context.session.play.set_time_control(control);
    context.display.remark(clock_setting(context.session));
}

void handle::time(Context& context, std::string_view arguments) {
    if (arguments.empty()) return context.display.say(time_setting(context.session));
    context.session.engines.set_thinking_time(read_duration(arguments));
    context.display.remark(time_setting(context.session));
}

void handle::flip(Context& context, std::string_view arguments) {
    if (arguments.empty()) {
        context.session.cursor.flip();
    } else {
        if (!equal_ignoring_case(arguments, "auto")) refuse_arguments("flip");
        context.session.cursor.set_flip_mode(session::Flip::human_below);
    }
    if (!context.display.mode().plain) context.printer.show_board();
}

void handle::history(Context& context, std::string_view /*arguments*/) {
    if (!context.session.play.has_game()) throw Error{"there is no game yet"};
    const Game& played = context.session.play.game();
    context.display.say_wrapped(
        played.moves().empty() ? "No moves yet." : notation::to_san_line(played.start(), played.moves()));
}

void handle::review(Context& context, std::string_view arguments) {
    review::Effort effort;
    if (!arguments.empty()) effort.time_per_game = read_duration(arguments);
    context.session.analysis.request_review(effort);
}

void handle::score(Context& context, std::string_view /*arguments*/) {
    for (const Colour colour : both_colours)
        context.display.say(
            fmt::format("{}: {}", name_of(colour), context.session.play.score().text(colour)));
}

}  // namespace ivory::console
