#pragma once

// Attacks from all the squares of a set at once, for solving endings.

#include "chess/square_set.hpp"

namespace ivory::eval {

/// The squares to the left and right of these.
constexpr SquareSet beside(SquareSet squares) {
    return SquareSet{(squares - SquareSet::of_file(7)).bits() << 1 |
                     (squares - SquareSet::of_file(0)).bits() >> 1};
}

constexpr SquareSet king_attacks(SquareSet kings) {
    const std::uint64_t row = (kings | beside(kings)).bits();
    return beside(kings) | SquareSet{row << 8 | row >> 8};
}

constexpr SquareSet knight_attacks(SquareSet knights) {
    const std::uint64_t left = (knights - SquareSet::of_file(0)).bits() >> 1;
    const std::uint64_t right = (knights - SquareSet::of_file(7)).bits() << 1;
    const std::uint64_t one_file = left | right;
    const std::uint64_t two_files =
        (left & ~SquareSet::of_file(0).bits()) >> 1 | (right & ~SquareSet::of_file(7).bits()) << 1;
    return SquareSet{one_file << 16 | one_file >> 16 | two_files << 8 | two_files >> 8};
}

}  // namespace ivory::eval
