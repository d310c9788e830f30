#pragma once

#include <array>
#include <cstdint>

#include "chess/setup.hpp"
#include "chess/zobrist.hpp"

namespace ivory {

/// A position that can be played: one king a side, and the side that just moved not in check.
class Position {
public:
    static constexpr int max_men_per_side = 16;
    static constexpr int max_counter = 1'000'000;

    /// The classical start.
    Position();

    /// Throws Error, with the reason, if the set-up cannot be played. Castling rights and an en passant
    /// square that the board contradicts are dropped.
    explicit Position(const Setup& setup);

    Setup setup() const;

    const Board& board() const { return board_; }
    Piece operator[](Square square) const { return board_[square]; }
    Colour side_to_move() const { return state_.side_to_move; }
    Square king(Colour colour) const { return state_.kings[index(colour)]; }
    const CastlingRights& castling() const { return state_.castling; }
    /// The square on which a pawn can legally capture en passant, if any.
    Square en_passant() const { return state_.en_passant; }
    int halfmove_clock() const { return state_.halfmove_clock; }
    int move_number() const { return state_.ply / 2 + 1; }
    Key key() const { return state_.key; }
    std::uint16_t key(KeyGroup group) const {
        return static_cast<std::uint16_t>(state_.group_keys >> 16 * static_cast<int>(group));
    }

    int count(Piece piece) const { return static_cast<int>(state_.piece_counts >> 4 * piece.code()) & 15; }
    /// The men of both sides, kings and pawns too.
    int men() const { return state_.men; }
    /// Whether `colour` has anything but its king and pawns.
    bool has_pieces(Colour colour) const {
        constexpr std::uint64_t white_knights_to_queens = 0x0F0F0F0F0000;
        return (state_.piece_counts & white_knights_to_queens << 4 * index(colour)) != 0;
    }
    /// Whether `colour` has only its king.
    bool is_bare(Colour colour) const {
        return !has_pieces(colour) && count(Piece{colour, PieceType::pawn}) == 0;
    }
    /// Whether neither side has the men to mate.
    bool has_insufficient_material() const;
    /// Whether a castling right belongs to a king or a rook that is not on its classical square.
    bool needs_chess960() const;

    PieceType captured_by(Move move) const {
        if (move.is_en_passant()) return PieceType::pawn;
        return move.is_castling() ? PieceType::none : board_[move.to()].type();
    }
    bool is_capture(Move move) const { return captured_by(move) != PieceType::none; }
    bool is_noisy(Move move) const { return is_capture(move) || move.is_promotion(); }

    /// The key after `move`, for prefetching. It is wrong for special moves and when rights change.
    Key likely_key_after(Move move) const {
        const Piece piece = board_[move.from()];
        return key() ^ zobrist::black_to_move ^ zobrist::of({piece, move.from()}) ^
               zobrist::of({piece, move.to()}) ^ zobrist::of({board_[move.to()], move.to()});
    }

    /// The position after a legal move, or after a null move, which must not be made in check.
    Position after(Move move) const;

    /// Becomes the position after a legal `move` in `parent`. Each tier brings the BoardEditor that copies
    /// and edits a board fastest; see make_move.hpp.
    template <typename BoardEditor>
    BoardChange make_move(const Position& parent, Move move);
    void make_null_move(const Position& parent);

    /// For assertions: whether the keys, counts and kings that moves update still match the board.
    bool is_consistent() const;

    bool operator==(const Position&) const = default;

private:
    struct State {
        Key key = 0;
        Key group_keys = 0;
        std::uint64_t piece_counts = 0;  ///< How many there are of each piece, in four bits per code.
        std::int32_t halfmove_clock = 0;
        std::int32_t ply = 0;
        CastlingRights castling;
        std::array<Square, 2> kings;
        Square en_passant;
        Colour side_to_move = Colour::white;
        std::int32_t men = 0;

        bool operator==(const State&) const = default;
    };

    void scan_board();
    void toggle_keys(Placement man);
    void increment_count(Placement man);
    void decrement_count(Placement man);
    void start_next_ply(const Position& parent);
    void revoke_castling(Move move);
    void set_en_passant_if_legal(Square target);
    void set_valid_castling(const CastlingRights& claimed);
    void set_valid_en_passant(Square claimed);

    Board board_;
    State state_;
};

}  // namespace ivory
