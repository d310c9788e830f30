#include "formats/xml/history.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <utility>

#include "notation/typed_move.hpp"
#include "notation/words.hpp"
#include "platform/error.hpp"

namespace ivory::formats::xml {
namespace {

[[noreturn]] void refuse_move(std::size_t place, const SavedMove& move, std::string_view cause) {
    throw Error(fmt::format("move {} ({} to {}): {}", place + 1, move.before.square.name(),
                            move.after.square.name(), cause));
}

std::string missing(Placement man) {
    return fmt::format("there is no {} {} on {}", notation::lower_case(name_of(man.piece.colour())),
                       name_of(man.piece.type()), man.square.name());
}

/// The castling that has just been made on `board`, if that is what the saved move means; else no move.
Move castling_made(const Board& board, const SavedMove& move) {
    const Piece king = move.before.piece;
    const Square from = move.before.square;
    const Square to = move.after.square;
    const int home = relative_rank(king.colour(), 0);
    if (king.type() != PieceType::king || from.rank() != home || to.rank() != home) return {};
    if (std::abs(to - from) == 1 && board[to] == king && !board[from]) return {};

    Move castling = Move::castling(from, to);
    if (from.file() == 4 && to == castling.king_destination()) {
        castling = Move::castling(from, from.with_file(7 * index(castling.wing())));
    }
    const bool stand_castled = board[castling.king_destination()] == king &&
                               board[castling.rook_destination()] == Piece{king.colour(), PieceType::rook};
    return stand_castled ? castling : Move{};
}

void undo_castling(Board& board, Move castling) {
    const Piece king = std::exchange(board[castling.king_destination()], Piece{});
    const Piece rook = std::exchange(board[castling.rook_destination()], Piece{});
    board[castling.from()] = king;
    board[castling.to()] = rook;
}

Move legal_move(const Game& game, const SavedMove& saved) {
    const Position& position = game.position();
    if (position[saved.before.square] != saved.before.piece) throw Error(missing(saved.before));
    const bool promotes = saved.after.piece.type() != saved.before.piece.type();
    const notation::MoveChoice choice = notation::choose_move(
        game, saved.before.square, saved.after.square, promotes ? saved.after.piece.type() : PieceType::none);
    if (choice.needs_promotion) throw Error("the pawn is not promoted");
    return choice.move;
}

}  // namespace

SavedMove describe(const Position& position, Move move, bool chess960) {
    const Piece piece = position[move.from()];
    SavedMove saved{{piece, move.from()}, {piece, move.to()}, {}};
    if (move.is_promotion()) saved.after.piece = Piece{piece.colour(), move.promotion()};
    if (move.is_castling() && !chess960) saved.after.square = move.king_destination();
    if (position.is_capture(move)) {
        const Square square = move.is_en_passant() ? move.en_passant_victim() : move.to();
        saved.captured = {position[square], square};
    }
    return saved;
}

Setup setup_of(const Board& board, Colour side_to_move) {
    Setup setup;
    setup.board = board;
    setup.side_to_move = side_to_move;
    for (const Colour colour : both_colours) {
        const Square home = Square::at(4, relative_rank(colour, 0));
        if (board[home] != Piece{colour, PieceType::king}) continue;
        for (const Wing wing : both_wings) setup.castling.set(colour, wing, home.with_file(7 * index(wing)));
    }
    return setup;
}

Position unwind(const Board& board, std::span<const SavedMove> history) {
    Board earlier = board;
    std::vector<std::pair<Colour, Move>> castlings;
    for (std::size_t place = history.size(); place-- > 0;) {
        const SavedMove& move = history[place];
        const Colour mover = move.before.piece.colour();
        if (const Move castling = castling_made(earlier, move)) {
            undo_castling(earlier, castling);
            castlings.emplace_back(mover, castling);
            continue;
        }
        if (earlier[move.after.square] != move.after.piece)
            refuse_move(place, move, "afterwards " + missing(move.after));
        if (move.captured.piece.belongs_to(mover))
            refuse_move(place, move, "the captured piece has the mover's colour");
        earlier[move.after.square] = Piece{};
        if (move.captured.piece) earlier[move.captured.square] = move.captured.piece;
        earlier[move.before.square] = move.before.piece;
    }

    Setup setup = setup_of(earlier, history.empty() ? Colour::white : history.front().before.piece.colour());
    for (const auto& [colour, castling] : castlings)
        setup.castling.set(colour, castling.wing(), castling.to());
    // Only a first move that captures en passant tells that the start allowed it.
    if (!history.empty() && history.front().captured.piece) setup.en_passant = history.front().after.square;
    try {
        return Position{setup};
    } catch (const Error& fault) {
        throw Error(fmt::format("it leads back to a position that cannot be played: {}", fault.what()));
    }
}

Game replay(const Position& start, std::span<const SavedMove> history, const Board& board) {
    Game game{start};
    for (std::size_t place = 0; place < history.size(); ++place) {
        try {
            game.play(legal_move(game, history[place]));
        } catch (const Error& refusal) {
            refuse_move(place, history[place], refusal.what());
        }
    }
    if (game.position().board() != board) throw Error("it does not lead to the saved board");
    return game;
}

}  // namespace ivory::formats::xml
