#pragma once

#include <bit>
#include <cstdint>

#include "chess/square.hpp"

namespace ivory {

/// A bitboard. It is derived from the 0x88 board when needed; no position stores one.
class SquareSet {
public:
    constexpr SquareSet() = default;
    constexpr explicit SquareSet(std::uint64_t bits) : bits_(bits) {}
    constexpr explicit SquareSet(Square square) : bits_(std::uint64_t{1} << square.index()) {}

    static constexpr SquareSet of_rank(int rank) { return SquareSet{std::uint64_t{0xFF} << 8 * rank}; }
    static constexpr SquareSet of_file(int file) { return SquareSet{0x0101010101010101U << file}; }

    constexpr std::uint64_t bits() const { return bits_; }
    constexpr int size() const { return std::popcount(bits_); }
    constexpr bool contains(Square square) const { return ((bits_ >> square.index()) & 1) != 0; }

    constexpr explicit operator bool() const { return bits_ != 0; }
    constexpr SquareSet operator~() const { return SquareSet{~bits_}; }
    constexpr SquareSet operator&(SquareSet other) const { return SquareSet{bits_ & other.bits_}; }
    constexpr SquareSet operator|(SquareSet other) const { return SquareSet{bits_ | other.bits_}; }
    constexpr SquareSet operator-(SquareSet other) const { return SquareSet{bits_ & ~other.bits_}; }
    constexpr SquareSet& operator|=(SquareSet other) { return *this = *this | other; }
    constexpr bool operator==(const SquareSet&) const = default;

    // A set is its own iterator: stepping drops the lowest square.
    constexpr SquareSet begin() const { return *this; }
    static constexpr SquareSet end() { return {}; }
    constexpr Square operator*() const { return all_squares[std::countr_zero(bits_)]; }
    constexpr void operator++() { bits_ &= bits_ - 1; }

private:
    std::uint64_t bits_ = 0;
};

using SquaresByType = std::array<SquareSet, piece_type_count>;

/// For each type of the mover's men, the squares from which it would give check.
constexpr SquaresByType checks_from(SquareSet pawn, SquareSet knight, SquareSet diagonal,
                                    SquareSet straight) {
    return {SquareSet{}, pawn, knight, diagonal, straight, diagonal | straight, SquareSet{}};
}

/// For each type of the mover's men, the squares that a cheaper enemy attacks.
constexpr SquaresByType cheaper_threats(SquareSet by_pawns, SquareSet by_minors, SquareSet by_rooks) {
    return {SquareSet{}, SquareSet{},          by_pawns,
            by_pawns,    by_pawns | by_minors, by_pawns | by_minors | by_rooks,
            SquareSet{}};
}

}  // namespace ivory
