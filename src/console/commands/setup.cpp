#include <fmt/format.h>

#include "console/commands/arguments.hpp"
#include "console/commands/handlers.hpp"
#include "console/context.hpp"
#include "notation/fen.hpp"
#include "notation/letters.hpp"
#include "notation/typed_move.hpp"
#include "notation/words.hpp"
#include "platform/error.hpp"
#include "session/setup.hpp"

namespace ivory::console {
namespace {

/// In set-up, plain output shows the board only after `+` and `-`.
void put_on_board(Context& context, Square square, Piece piece) {
    context.session.apply(session::place, square, piece);
    if (context.display.mode().plain) context.printer.show_board();
}

}  // namespace

void handle::setup(Context& context, std::string_view /*arguments*/) {
    context.session.apply(session::begin_setup);
}

void handle::place(Context& context, std::string_view arguments) {
    auto [letter, square] = split_first(arguments);
    if (square.empty() && notation::parse_square(letter.substr(1))) {
        square = letter.substr(1);
        letter = letter.substr(0, 1);
    }
    if (square.empty()) refuse_arguments("+");
    const Piece piece = letter.size() == 1 ? notation::piece_from_letter(letter.front()) : Piece{};
    if (!piece) {
        throw Error{fmt::format("{} is not a piece; White's are K Q R B N P, and Black's k q r b n p",
                                notation::excerpt(letter))};
    }
    put_on_board(context, read_square(square), piece);
}

void handle::remove(Context& context, std::string_view arguments) {
    put_on_board(context, read_square(arguments), Piece{});
}

void handle::first_mover(Context& context, std::string_view arguments) {
    context.session.apply(session::set_first_mover, read_colour("=", arguments));
}

void handle::start(Context& context, std::string_view /*arguments*/) {
    context.session.apply(session::fill_board, Position{}.board());
}

void handle::clear(Context& context, std::string_view /*arguments*/) {
    context.session.apply(session::fill_board, Board{});
}
void handle::cancel(Context& context, std::string_view /*arguments*/) {
    context.session.apply(session::cancel_setup);
}
void handle::done(Context& context, std::string_view /*arguments*/) {
    context.session.apply(session::finish_setup);
}

void handle::fen(Context& context, std::string_view arguments) {
    if (arguments.empty()) return context.display.say(notation::to_fen(context.session.game().position()));
    context.session.apply(session::set_next_start, Game{read_fen(arguments)});
}

void handle::chess960(Context& context, std::string_view arguments) {
    std::optional<int> number;
    if (!arguments.empty()) number = read_number(arguments, 0, Setup::chess960_count - 1, "the start");
    const std::string news = fmt::format("Chess960 start {}.", context.session.set_next_chess960(number));
    if (number) {
        context.display.remark(news);
    } else {
        context.display.say(news);
    }
}

}  // namespace ivory::console
