#include <fmt/format.h>

#include "console/commands/arguments.hpp"
#include "console/commands/confirm.hpp"
#include "console/commands/handlers.hpp"
#include "console/context.hpp"
#include "notation/words.hpp"
#include "platform/error.hpp"
#include "session/cursor.hpp"
#include "session/play.hpp"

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
    if (!context.display.mode().prompts() || session.state().phase() != session::Phase::playing) return;
    const bool white = session.state().seats.white.is_human();
    const bool black = session.state().seats.black.is_human();
    if (!white && !black) {
        context.display.remark("Enter plays one move, and 'cvc' the whole game.");
    } else if (white != black && !session.state().auto_reply) {
        context.display.remark("Type a move as e2 e4 or Nf3. With 'auto on' the computer answers by itself.");
    } else {
        context.display.remark("Type a move as e2 e4 or Nf3, or a square to see where its man can go.");
    }
}

std::string clock_setting(const session::Session& session) {
    const auto control = session.state().time_control;
    if (!control) return "The next game has no clock.";
    using Seconds = std::chrono::duration<double>;
    return fmt::format("The next game's clock is {:g}+{:g}.", Seconds{control->initial}.count() / 60,
                       Seconds{control->increment}.count());
}

std::string time_setting(const session::Session& session) {
    return fmt::format("The full engine thinks for {} ms.", session.thinking_time().count());
}

}  // namespace

void handle::game(Context& context, std::string_view arguments) {
    const session::Seats seats = read_seats("game", arguments);
    context.session.state().require_no_running_game();
    confirm_if_unsaved(context, "Start", [&context, seats] {
        context.session.start_game(seats);
        suggest_next_step(context);
    });
}

void handle::new_game(Context& context, std::string_view arguments) {
    const auto seats = arguments.empty() ? std::nullopt : std::optional{read_seats("new", arguments)};
    confirm_if_unsaved(context, "Start", [&context, seats] {
        context.session.new_game(seats);
        suggest_next_step(context);
    });
}

void handle::play(Context& context, std::string_view arguments) {
    if (notation::split_words(arguments).size() > 1) refuse_arguments("play");
    const auto opponent = arguments.empty() ? std::nullopt : std::optional{session::parse_seat(arguments)};
    confirm_if_unsaved(context, "Start", [&context, opponent] {
        context.session.play_from_view(opponent);
        context.display.remark("It is your move. 'again' starts from here once more.");
    });
}

void handle::again(Context& context, std::string_view /*arguments*/) {
    confirm_if_unsaved(context, "Start", [&context] { context.session.play_again(); });
}

void handle::resume(Context& context, std::string_view /*arguments*/) {
    const auto resume = [&context] {
        context.session.resume();
        suggest_next_step(context);
    };
    context.session.state().origin == session::Origin::loaded ? resume()
                                                              : confirm_if_unsaved(context, "Resume", resume);
}

void handle::players(Context& context, std::string_view arguments) {
    const session::Seats seats = read_seats("players", arguments);
    context.session.set_seats(seats);
    context.display.remark(
        fmt::format("White is {}, and Black {}.", name_of(seats.white), name_of(seats.black)));
}

void handle::cvc(Context& context, std::string_view /*arguments*/) {
    context.session.apply(session::play_out);
    context.session.apply(session::go_to_present);
}

void handle::auto_reply(Context& context, std::string_view arguments) {
    const bool on = equal_ignoring_case(arguments, "on");
    if (!on && !equal_ignoring_case(arguments, "off")) refuse_arguments("auto");
    context.session.apply(session::set_auto_reply, on);
    context.display.remark(on ? "The computer answers by itself." : "The computer waits to be asked.");
}

void handle::resign(Context& context, std::string_view arguments) {
    std::optional<Colour> loser;
    // A script concedes for the side to move, whoever plays it.
    if (!context.display.mode().interactive) loser = context.session.state().mover();
    context.session.apply(session::resign, arguments.empty() ? loser : read_colour("resign", arguments));
}

void handle::draw(Context& context, std::string_view /*arguments*/) { context.session.offer_draw(); }

void handle::abort(Context& context, std::string_view /*arguments*/) {
    context.session.state().require_running_game();
    confirm_if_unsaved(context, "Abort", [&context] {
        context.session.abort();
        context.display.remark("The game is over, unscored.");
    });
}

void handle::undo(Context& context, std::string_view arguments) {
    const int asked = read_plies(arguments);
    const auto played = std::ssize(context.session.state().main_line.moves());
    context.session.apply(session::undo, asked);
    const auto plies = played - std::ssize(context.session.state().main_line.moves());
    if (plies == asked) return;
    const std::string news = fmt::format("Took back {} {}.", plies, plies == 1 ? "ply" : "plies");
    arguments.empty() ? context.display.remark(news) : context.display.say(news);
}

void handle::redo(Context& context, std::string_view arguments) {
    context.session.apply(session::redo, read_plies(arguments));
}

void handle::board(Context& context, std::string_view /*arguments*/) { context.printer.show_board(); }

void handle::clock(Context& context, std::string_view arguments) {
    if (arguments.empty()) return context.display.say(clock_setting(context.session));
    std::optional<session::TimeControl> control;
    if (!equal_ignoring_case(arguments, "off")) control = session::parse_time_control(arguments);
    context.session.apply(session::set_time_control, control);
    context.display.remark(clock_setting(context.session));
}

void handle::time(Context& context, std::string_view arguments) {
    if (arguments.empty()) return context.display.say(time_setting(context.session));
    context.session.set_thinking_time(read_duration(arguments));
    context.display.remark(time_setting(context.session));
}

void handle::flip(Context& context, std::string_view arguments) {
    if (arguments.empty()) {
        context.session.apply(session::flip);
    } else {
        if (!equal_ignoring_case(arguments, "auto")) refuse_arguments("flip");
        context.session.apply(session::set_flip, session::Flip::human_below);
    }
    if (!context.display.mode().plain) context.printer.show_board();
}

void handle::score(Context& context, std::string_view /*arguments*/) {
    for (const Colour colour : both_colours)
        context.display.say(
            fmt::format("{}: {}", name_of(colour), context.session.state().score().text(colour)));
}

}  // namespace ivory::console
