#include "chess/classic_attacks.hpp"

namespace ivory::classic {

bool leaves_king_safe(const Position& position, Move move) {
    const Colour mover = position.side_to_move();
    Board board = position.board();
    const Piece piece = board[move.from()];
    Square destination = move.to();
    board[move.from()] = Piece{};
    if (move.is_en_passant()) board[move.en_passant_victim()] = Piece{};
    if (move.is_castling()) {
        board[move.to()] = Piece{};
        board[move.rook_destination()] = Piece{mover, PieceType::rook};
        destination = move.king_destination();
    }
    board[destination] = piece;
    return !is_attacked(board, piece.type() == PieceType::king ? destination : position.king(mover), ~mover);
}

SquareSet attacks_from(const Board& board, Square from) {
    const Piece piece = board[from];
    SquareSet squares;
    for (const Step step : piece.type() == PieceType::knight ? knight_steps : king_steps) {
        for (Square to = from + step; to && relation(from, to).allows(piece); to += step) {
            squares |= SquareSet{to};
            if (board[to] || piece.type() == PieceType::knight) break;
        }
    }
    return squares;
}

}  // namespace ivory::classic
