#pragma once

// Static exchange evaluation (SEE): what the captures on one square win or lose.

#include "chess/classic_attacks.hpp"
#include "chess/rules.hpp"

namespace ivory {

/// What a move wins before any reply.
inline int immediate_gain(const Position& position, Move move) {
    const int gain = piece_value(position.captured_by(move));
    if (!move.is_promotion()) return gain;
    return gain + piece_value(move.promotion()) - piece_value(PieceType::pawn);
}

/// The man that a move leaves on its destination.
inline PieceType type_after(const Position& position, Move move) {
    return move.is_promotion() ? move.promotion() : position[move.from()].type();
}

/// Whether play_out_exchange would give at least `threshold`. It stops as soon as the answer is sure.
template <typename SeeState>
bool see_ge_with(const Position& position, Move move, int threshold) {
    if (move.is_castling()) return threshold <= 0;
    const int surplus = immediate_gain(position, move) - threshold;
    if (surplus < 0) return false;
    // By how much the side that captured last would miss its goal if its capturing man were now taken.
    int shortfall = piece_value(type_after(position, move)) - surplus;
    if (shortfall <= 0) return true;

    const Colour mover = position.side_to_move();
    SeeState see{position, move};
    for (Colour side = ~mover;; side = ~side) {
        const PieceType attacker = see.pop_least_valuable(side);
        if (attacker == PieceType::none) return side != mover;
        if (attacker == PieceType::king) return see.has_attacker(~side) != (side == mover);
        // The mover needs only to reach the threshold, and the opponent to beat it: hence the 1.
        shortfall = piece_value(attacker) - shortfall + 1;
        if (shortfall <= 0) return side == mover;
    }
}

namespace classic {

/// The attackers of a move's destination, removed one by one. rays::SeeState has the same interface.
class SeeState {
public:
    SeeState(const Position& position, Move move) : board_(position.board()), target_(move.to()) {
        board_[move.from()] = Piece{};
        if (move.is_en_passant()) board_[move.en_passant_victim()] = Piece{};
    }

    bool has_attacker(Colour side) const { return is_attacked(board_, target_, side); }

    /// Removes the cheapest attacker of `side`, which may uncover an x-ray. Empty if there is none.
    Placement pop_least_valuable_man(Colour side) {
        Placement cheapest;
        find_attacker(board_, target_, side, [&](Square from) {
            if (!cheapest.piece || board_[from].type() < cheapest.piece.type())
                cheapest = {board_[from], from};
            return cheapest.piece.type() == PieceType::pawn;
        });
        if (cheapest.piece) board_[cheapest.square] = Piece{};
        return cheapest;
    }

    PieceType pop_least_valuable(Colour side) { return pop_least_valuable_man(side).piece.type(); }

private:
    Board board_;
    Square target_;
};

}  // namespace classic
}  // namespace ivory
