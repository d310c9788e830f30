#include "console/commands/confirm.hpp"
#include "console/commands/handlers.hpp"
#include "console/context.hpp"
#include "notation/typed_move.hpp"
#include "notation/uci_move.hpp"
#include "platform/error.hpp"
#include "session/cursor.hpp"
#include "session/play.hpp"

namespace ivory::console {
namespace {

void enter(Context& context, Move move) {
    const auto play = [&context, move] { context.session.enter_move(move); };
    context.session.state().shows_game() ? play() : confirm_if_unsaved(context, "Start", play);
}

void ask_for_promotion(Context& context, notation::MoveChoice choice) {
    const auto promote = [&context, choice, position = context.session.position()](PieceType type) {
        // Another view may have moved while the question stood.
        if (context.session.position() != position) throw Error{"the position has changed"};
        enter(context, choice.promoting_to(type));
    };
    const auto answer = [promote](std::string_view line) {
        const PieceType type = notation::parse_promotion(line);
        if (type != PieceType::none) promote(type);
        return type != PieceType::none;
    };
    const auto unanswered = [&context, promote] {
        context.display.say("No piece was named, so the pawn becomes a queen.");
        promote(PieceType::queen);
    };
    context.question =
        Question{"Promote to a queen, rook, bishop or knight (Q, R, B, N)?", answer, unanswered};
}

void play_choice(Context& context, notation::MoveChoice choice) {
    if (choice.needs_promotion) {
        ask_for_promotion(context, choice);
    } else {
        enter(context, choice.move);
    }
}

/// Picks up, puts down or moves the man in hand. Returns false if the square can only be a pawn's move.
bool touch(Context& context, Square square) {
    const Game& game = context.session.game();
    const Square held = context.printer.picked();
    const bool own = game.position()[square].belongs_to(game.position().side_to_move());
    if (square == held) {
        context.printer.pick(Square{});
    } else if (held && (!own || notation::find_uci_move(game.position(), held.name() + square.name()))) {
        play_choice(context, notation::choose_move(game, held, square));
    } else if (own) {
        // This refuses a man that cannot move, with the reason.
        notation::destinations(game, square);
        context.printer.pick(square);
    }
    return held || own;
}

}  // namespace

void handle::move(Context& context, std::string_view arguments) {
    const bool idle = context.session.state().phase() == session::Phase::idle;
    if (idle && (arguments.empty() || !context.display.mode().interactive))
        throw Error{"no game is running; start one with 'game WHITE BLACK'"};
    if (arguments.empty()) {
        context.session.apply(session::request_move);
        return context.session.apply(session::go_to_present);
    }
    context.session.state().require_may_move();
    const Square square = notation::parse_square(arguments);
    if (square && touch(context, square)) return;
    play_choice(context, notation::parse_move(context.session.game(), square ? square.name() : arguments));
}

}  // namespace ivory::console
