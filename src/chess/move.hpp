#pragma once

#include <cassert>
#include <cstdint>

#include "chess/square.hpp"

namespace ivory {

enum class Wing : std::uint8_t { queenside, kingside };

inline constexpr auto both_wings = std::to_array({Wing::queenside, Wing::kingside});

constexpr int index(Wing wing) { return static_cast<int>(wing); }

/// Two 0x88 squares, origin above destination. The four bits that squares leave free say what is special.
/// Castling is the king onto its own rook, which is unambiguous in Chess960 too.
class Move {
public:
    /// No move; in a game record or the search, a null move.
    constexpr Move() : bits_(0) {}
    constexpr Move(Square from, Square to) : Move(from, to, 0) {}

    static constexpr Move castling(Square king, Square rook) { return {king, rook, castling_bit}; }
    static constexpr Move en_passant(Square from, Square to) { return {from, to, en_passant_bit}; }
    static constexpr Move promoting(Square from, Square to, PieceType type) {
        // Beside the promotion bit, the other two spell the new piece.
        const int choice = index(type) - index(PieceType::knight);
        return {from, to, promotion_bit | (choice & 1) * castling_bit | (choice >> 1) * en_passant_bit};
    }
    static constexpr Move from_bits(std::uint16_t bits) {
        Move move;
        move.bits_ = bits;
        return move;
    }

    constexpr std::uint16_t bits() const { return bits_; }
    constexpr Square from() const { return Square::from_code((bits_ >> 8) & ~Square::off_board_bits); }
    constexpr Square to() const { return Square::from_code(bits_ & ~Square::off_board_bits); }

    constexpr bool is_special() const { return (bits_ & special_bits) != 0; }
    constexpr bool is_castling() const { return (bits_ & special_bits) == castling_bit; }
    constexpr bool is_en_passant() const { return (bits_ & special_bits) == en_passant_bit; }
    constexpr bool is_promotion() const { return (bits_ & promotion_bit) != 0; }

    /// What the pawn becomes, or none.
    constexpr PieceType promotion() const {
        if (!is_promotion()) return PieceType::none;
        const int choice = ((bits_ & castling_bit) != 0 ? 1 : 0) + ((bits_ & en_passant_bit) != 0 ? 2 : 0);
        return static_cast<PieceType>(index(PieceType::knight) + choice);
    }

    // For castling only.
    constexpr Wing wing() const { return to() - from() > 0 ? Wing::kingside : Wing::queenside; }
    constexpr Square king_destination() const { return from().with_file(wing() == Wing::kingside ? 6 : 2); }
    constexpr Square rook_destination() const { return from().with_file(wing() == Wing::kingside ? 5 : 3); }

    /// For en passant only: where the captured pawn stands.
    constexpr Square en_passant_victim() const { return from().with_file(to().file()); }

    constexpr explicit operator bool() const { return bits_ != 0; }
    constexpr bool operator==(const Move&) const = default;

private:
    static constexpr int castling_bit = 0x0008;
    static constexpr int en_passant_bit = 0x0080;
    static constexpr int promotion_bit = 0x0800;
    static constexpr int special_bits = 0x8888;

    constexpr Move(Square from, Square to, int special)
        : bits_(static_cast<std::uint16_t>(from.code() << 8 | to.code() | special)) {
        assert(from && to);
    }

    std::uint16_t bits_;
};

inline constexpr auto promotion_types =
    std::to_array({PieceType::queen, PieceType::rook, PieceType::bishop, PieceType::knight});

}  // namespace ivory
