#pragma once

#include <array>
#include <cstdint>

#include "chess/board.hpp"
#include "platform/random.hpp"

namespace ivory {

/// A Zobrist hash: the exclusive-or of a random number for each fact about a position.
using Key = std::uint64_t;

/// A group of men that has a small hash of its own, which indexes the pawn and correction histories.
enum class KeyGroup : std::uint8_t { pawns, white_non_pawns, black_non_pawns, minor_pieces };

inline constexpr auto all_key_groups = std::to_array(
    {KeyGroup::pawns, KeyGroup::white_non_pawns, KeyGroup::black_non_pawns, KeyGroup::minor_pieces});

namespace zobrist {

inline constexpr auto table = [] {
    Random random{0x88};
    std::array<std::array<Key, 64>, Piece::code_count> numbers{};
    for (auto& row : numbers) {
        for (Key& key : row) key = random.next();
    }
    // An empty square counts for nothing.
    numbers[0] = {};
    return numbers;
}();

constexpr Key of(Placement man) { return table[man.piece.code()][man.square.index()]; }

// No man has the code 1, so that row holds the other keys. They lie on different ranks, and cannot clash.
constexpr Key of_castling_rook(Square rook) { return table[1][rook.index()]; }
constexpr Key of_en_passant(Square target) { return table[1][target.index()]; }
inline constexpr Key black_to_move = table[1][Square::at(0, 1).index()];

/// The four group keys share one word, 16 bits each. These are the bits that each kind of man affects.
inline constexpr auto group_bits = [] {
    const auto field = [](KeyGroup group) { return Key{0xFFFF} << 16 * static_cast<int>(group); };
    std::array<Key, Piece::code_count> bits{};
    for (const Colour colour : both_colours) {
        const Key pieces =
            field(colour == Colour::white ? KeyGroup::white_non_pawns : KeyGroup::black_non_pawns);
        for (const PieceType type : all_piece_types) {
            const bool is_major = type == PieceType::rook || type == PieceType::queen;
            bits[Piece{colour, type}.code()] = type == PieceType::pawn ? field(KeyGroup::pawns)
                                               : is_major              ? pieces
                                                          : pieces | field(KeyGroup::minor_pieces);
        }
    }
    return bits;
}();

}  // namespace zobrist
}  // namespace ivory
