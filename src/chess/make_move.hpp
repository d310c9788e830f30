#pragma once

// Copy-make: a position is made from its parent. It is inline so that each tier compiles it into its search.

#include "chess/position.hpp"

namespace ivory {

/// Copies a board and edits the copy a byte at a time.
class PlainBoardEditor {
public:
    PlainBoardEditor(const Board& source, Board& target) : target_(target) { target = source; }
    void put(Square square, Piece piece) { target_[square] = piece; }
    static void finish() {}

private:
    Board& target_;
};

inline void Position::toggle_keys(Placement man) {
    state_.key ^= zobrist::of(man);
    state_.group_keys ^= zobrist::of(man) & zobrist::group_bits[man.piece.code()];
}

inline void Position::increment_count(Placement man) {
    state_.piece_counts += std::uint64_t{1} << 4 * man.piece.code();
    ++state_.men;
}

inline void Position::decrement_count(Placement man) {
    state_.piece_counts -= std::uint64_t{1} << 4 * man.piece.code();
    --state_.men;
}

inline void Position::start_next_ply(const Position& parent) {
    state_ = parent.state_;
    state_.key ^= zobrist::black_to_move;
    if (parent.en_passant()) state_.key ^= zobrist::of_en_passant(parent.en_passant());
    state_.en_passant = Square{};
    state_.side_to_move = ~parent.side_to_move();
    ++state_.halfmove_clock;
    ++state_.ply;
}

inline void Position::make_null_move(const Position& parent) {
    board_ = parent.board_;
    start_next_ply(parent);
}

/// Ends the rights of a king that moves, and of a rook that moves or is taken.
inline void Position::revoke_castling(Move move) {
    for (const Colour colour : both_colours) {
        for (const Wing wing : both_wings) {
            const Square rook = state_.castling.rook(colour, wing);
            if (rook == move.from() || rook == move.to() || (king(colour) == move.from() && rook)) {
                state_.key ^= zobrist::of_castling_rook(rook);
                state_.castling.set(colour, wing, Square{});
            }
        }
    }
}

template <typename BoardEditor>
[[gnu::always_inline]] inline BoardChange Position::make_move(const Position& parent, Move move) {
    const Colour mover = parent.side_to_move();
    const Piece piece = parent[move.from()];
    assert(piece.belongs_to(mover) && parent.captured_by(move) != PieceType::king);
    assert(parent[move.to()].belongs_to(mover) == move.is_castling());
    BoardChange change{{piece, move.from()}, {piece, move.to()}, {parent[move.to()], move.to()}, {}};
    BoardEditor editor{parent.board_, board_};
    editor.put(move.from(), Piece{});
    start_next_ply(parent);

    if (move.is_special()) [[unlikely]] {
        if (move.is_promotion()) {
            change.added.piece = Piece{mover, move.promotion()};
            decrement_count(change.removed);
            increment_count(change.added);
        } else if (move.is_en_passant()) {
            change.captured = {Piece{~mover, PieceType::pawn}, move.en_passant_victim()};
            editor.put(move.en_passant_victim(), Piece{});
        } else {
            change.added.square = move.king_destination();
            change.castled_rook = {change.captured.piece, move.rook_destination()};
            editor.put(move.to(), Piece{});
            editor.put(change.castled_rook.square, change.castled_rook.piece);
            toggle_keys(change.castled_rook);
            increment_count(change.castled_rook);
        }
    }
    editor.put(change.added.square, change.added.piece);
    editor.finish();

    toggle_keys(change.removed);
    toggle_keys(change.added);
    if (change.captured.piece) {
        toggle_keys(change.captured);
        decrement_count(change.captured);
        if (!change.castled_rook.piece) state_.halfmove_clock = 0;
    }
    const bool touches_rights = piece.type() == PieceType::king || piece.type() == PieceType::rook ||
                                change.captured.piece.type() == PieceType::rook;
    if (touches_rights) {
        if (parent.castling().any()) revoke_castling(move);
        if (piece.type() == PieceType::king) state_.kings[index(mover)] = change.added.square;
    }
    if (piece.type() == PieceType::pawn) {
        state_.halfmove_clock = 0;
        const Piece enemy_pawn{~mover, PieceType::pawn};
        // The padding makes it safe to look beside a pawn on the edge.
        if (move.to() - move.from() == 2 * forward(mover) &&
            (parent[move.to() + east] == enemy_pawn || parent[move.to() + west] == enemy_pawn)) {
            set_en_passant_if_legal(move.from() + forward(mover));
        }
    }
    return change;
}

}  // namespace ivory
