#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <chrono>

#include "chess/rules.hpp"
#include "console/commands/arguments.hpp"
#include "console/commands/handlers.hpp"
#include "console/commands/limits.hpp"
#include "console/context.hpp"
#include "console/formatting.hpp"
#include "notation/letters.hpp"
#include "notation/san.hpp"
#include "notation/typed_move.hpp"
#include "notation/uci_position.hpp"
#include "platform/error.hpp"
#include "session/setup.hpp"

namespace ivory::console {
namespace {

std::string man_text(Placement man) {
    return fmt::format("{} on {}", name_of(man.piece.type()), man.square.name());
}

int white_score(search::Searcher& searcher, const Position& position) {
    const int score = searcher.evaluate(position).value();
    return position.side_to_move() == Colour::white ? score : -score;
}

/// Empty if the position would be illegal without the man: a king, or one that shields the waiting king.
std::string worth_text(search::Searcher& searcher, const Position& position, Square square) {
    Setup setup = position.setup();
    setup.board[square] = Piece{};
    const Square waiting_king = position.king(~position.side_to_move());
    if (position[square].type() == PieceType::king ||
        attackers(setup.board, waiting_king, setup.side_to_move))
        return {};
    return pawns_text(white_score(searcher, position) - white_score(searcher, Position{setup}));
}

}  // namespace

void handle::position(Context& context, std::string_view arguments) {
    const Game game = notation::parse_uci_position(
        notation::split_words(arguments), [&](std::string_view text) { context.display.warn(text); });
    context.session.apply(session::set_next_start, game);
}

void handle::moves(Context& context, std::string_view arguments) {
    const Game subject = context.session.game();
    const Position& position = subject.position();
    const MoveList legal = legal_moves(position);
    std::vector<Move> listed{legal.begin(), legal.end()};
    if (!arguments.empty()) {
        const Square from = read_square(arguments);
        // This refuses a man that cannot move, with the reason.
        notation::destinations(subject, from);
        listed = moves_from(position, from);
    }
    if (listed.empty()) return context.display.say("No legal moves.");
    context.display.say_wrapped(fmt::format("{} {}: {}", listed.size(), listed.size() == 1 ? "move" : "moves",
                                            moves_text(position, listed)));
}

void handle::attackers(Context& context, std::string_view arguments) {
    const Square target = read_square(arguments);
    const Position position = context.session.position();
    for (const Colour colour : both_colours) {
        std::vector<std::string> men;
        for (const Square from : ivory::attackers(position.board(), target, colour))
            men.push_back(man_text({position[from], from}));
        if (men.empty()) men.emplace_back("none");
        context.display.say_wrapped(fmt::format("{}: {}", name_of(colour), fmt::join(men, ", ")));
    }
}

void handle::see(Context& context, std::string_view arguments) {
    const Game subject = context.session.game();
    const Position& position = subject.position();
    const Move first = notation::parse_move(subject, arguments).move;
    const Exchange exchange = play_out_exchange(position, first);
    for (const auto& [by, victim, balance] : exchange.captures) {
        const std::string deed =
            victim == PieceType::none ? "moves" : fmt::format("takes the {}", name_of(victim));
        const std::string step = fmt::format("{}'s {} {}", name_of(by.piece.colour()), man_text(by), deed);
        context.display.say(fmt::format("{:<40}{:>6}", step, pawns_text(balance)));
    }
    context.display.say(fmt::format("{} is worth {} to {}, if each side stops when it should.",
                                    notation::to_san(position, first), pawns_text(exchange.value),
                                    name_of(position.side_to_move())));
}

void handle::eval(Context& context, std::string_view /*arguments*/) {
    const Position position = context.session.position();
    if (legal_moves(position).empty()) {
        return context.display.say(fmt::format("Evaluation: {} is in {}", name_of(position.side_to_move()),
                                               in_check(position) ? "checkmate" : "stalemate"));
    }
    search::Searcher& searcher = context.session.searcher();
    std::string text;
    for (int rank = 7; rank >= 0; --rank) {
        std::string men;
        std::string worths;
        for (int file = 0; file < 8; ++file) {
            const Square square = Square::at(file, rank);
            const Piece piece = position[square];
            men += fmt::format("{:^7}", piece ? notation::letter_of(piece) : '.');
            worths += fmt::format("{:^7}", piece ? worth_text(searcher, position, square) : "");
        }
        text += fmt::format("{} {}\n  {}\n", rank + 1, men,
                            context.display.style().apply(Emphasis::faint, worths));
    }
    text += "  ";
    for (char file = 'a'; file <= 'h'; ++file) text += fmt::format("{:^7}", file);
    context.display.say(
        fmt::format("{}\nEvaluation: {} for White", text, pawns_text(white_score(searcher, position))));
}

void handle::analyse(Context& context, std::string_view arguments) {
    context.session.analyse(read_limits("analyse", arguments, context.session.thinking_time()));
}

void handle::key(Context& context, std::string_view /*arguments*/) {
    context.display.say(fmt::format("{:016x}", context.session.position().key()));
}

void handle::raw_board(Context& context, std::string_view /*arguments*/) {
    const Position position = context.session.position();
    std::string text;
    for (int row = 0x70; row >= 0; row -= 0x10) {
        std::string indices;
        std::string cells;
        for (int code = row; code < row + 0x10; ++code) {
            const Piece piece = position.board().data()[code];
            const char vacant = Square::from_code(code) ? '.' : '-';
            const std::string_view gap = code == row + 8 ? " | " : " ";
            indices += fmt::format("{}{:02x}", gap, code);
            cells += fmt::format("{}{:>2}", gap, piece ? notation::letter_of(piece) : vacant);
        }
        text += fmt::format("{}\n{}\n", context.display.style().apply(Emphasis::faint, indices), cells);
    }
    context.display.say(text + "Indices are in hex. On the right, off the board, index & 0x88 is not 0.");
}

}  // namespace ivory::console
