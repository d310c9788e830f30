#pragma once

#include <array>
#include <span>

#include "chess/classic_attacks.hpp"
#include "chess/move_list.hpp"

namespace ivory::classic {

/// Legal moves by classic 0x88 loops over piece lists. The vector tiers' generator has the same interface.
class Generator {
public:
    explicit Generator(const Position& position);

    static bool in_check(const Position& position) {
        const Colour mover = position.side_to_move();
        return is_attacked(position.board(), position.king(mover), ~mover);
    }

    /// Appends the legal moves of a kind, in no promised order.
    template <MoveKind kind>
    void generate(MoveList& moves) const {
        generate(kind, moves);
    }

    /// Any sixteen bits may be asked about, since the transposition table can hand back another position's
    /// move.
    bool is_legal(Move move) const;

    /// The squares that the opponent attacks, looking through the mover's king.
    SquareSet threatened() const;
    SquaresByType threatened_by_cheaper() const;
    SquaresByType checking_squares() const;

private:
    struct PieceList {
        std::array<Square, Position::max_men_per_side> squares;
        std::size_t size = 0;
    };

    std::span<const Square> men(Colour colour) const {
        return {lists_[index(colour)].squares.data(), lists_[index(colour)].size};
    }
    void generate(MoveKind kind, MoveList& moves) const;
    void add_moves_from(Square from, MoveKind kind, MoveList& moves) const;
    void add_piece_moves(Square from, MoveKind kind, MoveList& moves) const;
    void add_pawn_moves(Square from, MoveKind kind, MoveList& moves) const;
    bool may_castle(Move move) const;
    bool may_expose_king(Square from) const;

    const Position& position_;
    Colour mover_;
    bool in_check_;
    std::array<PieceList, 2> lists_;
};

}  // namespace ivory::classic
