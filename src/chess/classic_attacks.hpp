#pragma once

// Attack detection by classic 0x88 loops: used by the baseline tier, and by tests as the reference.

#include "chess/differences.hpp"
#include "chess/position.hpp"
#include "chess/square_set.hpp"

namespace ivory::classic {

/// The first occupied square from `origin` along `step`, or one off the board.
inline Square first_blocker(const Board& board, Square origin, Step step) {
    Square square = origin + step;
    while (square && !board[square]) square += step;
    return square;
}

/// Whether the man on `from` attacks `to`.
inline bool attacks(const Board& board, Square from, Square to) {
    const Relation line = relation(from, to);
    if (!line.allows(board[from])) return false;
    Square square = from + line.step;
    while (square != to && !board[square]) square += line.step;
    return square == to;
}

/// Calls `visit` with the square of each man of `side` that attacks `target`, until it returns true. The
/// order is that of the vector tiers' lanes, so that all tiers break ties alike.
template <typename Visitor>
bool find_attacker(const Board& board, Square target, Colour side, Visitor visit) {
    for (int ray = 0; ray < 8; ++ray) {
        const Square man = first_blocker(board, target, king_steps[ray]);
        if (man && board[man].colour() == side && relation(man, target).allows(board[man]) && visit(man)) {
            return true;
        }
        const Square knight = target + knight_steps[ray];
        if (knight && board[knight] == Piece{side, PieceType::knight} && visit(knight)) return true;
    }
    return false;
}

inline bool is_attacked(const Board& board, Square target, Colour side) {
    return find_attacker(board, target, side, [](Square) { return true; });
}

/// Whether the mover's king is unattacked after `move`, which must be possible otherwise.
bool leaves_king_safe(const Position& position, Move move);

/// The squares that the man on `from` attacks.
SquareSet attacks_from(const Board& board, Square from);

}  // namespace ivory::classic
