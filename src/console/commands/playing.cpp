#include <fmt/format.h>

#include "console/commands/arguments.hpp"
#include "console/commands/confirm.hpp"
#include "console/commands/handlers.hpp"
#include "console/context.hpp"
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

void start_game(Context& context, const session::Seats& seats) {
    context.session.play.start(seats);
    context.last_seats = seats;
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
    const session::Seats seats = read_seats("game", arguments);
    context.session.play.require_no_running_game();
    confirm_if_unsaved(context, "Start", [&context, seats] {
        start_game(context, seats);
        suggest_next_step(context);
    });
}

void handle::new_game(Context& context, std::string_view arguments) {
    const auto seats = arguments.empty() ? context.last_seats : read_seats("new", arguments);
    confirm_if_unsaved(context, "Start", [&context, seats] {
        if (context.session.phase() == session::Phase::playing) context.session.play.abort();
        seats ? start_game(context, *seats) : start_against_computer(context);
        suggest_next_step(context);
    });
}

void handle::start_against_computer(Context& context) {
    const session::Seats last = context.last_seats.value_or(session::Seats{});
    session::Seat computer = last.black.is_human() ? last.white : last.black;
    if (computer.is_human()) computer.computer = player::Strength{};
    const bool human_is_white = context.session.setup.next_start().side_to_move() == Colour::white;
    start_game(context, human_is_white ? session::Seats{{}, computer} : session::Seats{computer, {}});
    context.session.play.set_auto_reply(true);
}

void handle::players(Context& context, std::string_view arguments) {
    const session::Seats seats = read_seats("players", arguments);
    context.session.play.set_seats(seats);
    if (context.last_seats) context.last_seats = seats;
    context.display.remark(
        fmt::format("White is {}, and Black {}.", name_of(seats.white), name_of(seats.black)));
}

void handle::cvc(Context& context, std::string_view /*arguments*/) {
    context.session.play.play_out();
    context.session.cursor.go_to_present();
}

void handle::auto_reply(Context& context, std::string_view arguments) {
    const bool on = equal_ignoring_case(arguments, "on");
    if (!on && !equal_ignoring_case(arguments, "off")) refuse_arguments("auto");
    context.session.play.set_auto_reply(on);
    context.display.remark(on ? "The computer answers by itself." : "The computer waits to be asked.");
}

void handle::resign(Context& context, std::string_view arguments) {
    session::Play& play = context.session.play;
    if (!arguments.empty()) return play.resign(read_colour("resign", arguments));
    // A script concedes for the side to move, whoever plays it.
    play.resign(context.display.mode().interactive ? play.seats().only_human() : std::nullopt);
}

void handle::draw(Context& context, std::string_view /*arguments*/) { context.session.play.offer_draw(); }
void handle::abort(Context& context, std::string_view /*arguments*/) { context.session.play.abort(); }

void handle::undo(Context& context, std::string_view arguments) {
    const int asked = read_plies(arguments);
    const int plies = context.session.play.undo(asked);
    if (plies == asked) return;
    const std::string news = fmt::format("Took back {} {}.", plies, plies == 1 ? "ply" : "plies");
    arguments.empty() ? context.display.remark(news) : context.display.say(news);
}

void handle::redo(Context& context, std::string_view arguments) {
    context.session.play.redo(read_plies(arguments));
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

void handle::score(Context& context, std::string_view /*arguments*/) {
    for (const Colour colour : both_colours)
        context.display.say(
            fmt::format("{}: {}", name_of(colour), context.session.play.score().text(colour)));
}

}  // namespace ivory::console
