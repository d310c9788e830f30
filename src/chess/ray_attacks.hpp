#pragma once

// Attacks of many men at once, on bitboards that four vector compares derive from the 0x88 board.

#include "chess/rays.hpp"

namespace ivory::rays::inline IVORY_TIER {

/// Where each kind of man stands.
class PieceSets {
public:
    explicit PieceSets(const Board& board) {
        const auto cells = simd::Bytes::without_padding(board.data());
        black_ = SquareSet{cells.with_bit<0>()};
        ones_ = SquareSet{cells.with_bit<1>()};
        twos_ = SquareSet{cells.with_bit<2>()};
        fours_ = SquareSet{cells.with_bit<3>()};
    }

    SquareSet occupied() const { return ones_ | twos_ | fours_; }
    SquareSet men_of(Colour side) const { return side == Colour::black ? black_ : occupied() - black_; }
    SquareSet pawns() const { return ones_ - twos_ - fours_; }
    SquareSet knights() const { return twos_ - ones_ - fours_; }
    SquareSet queens() const { return ones_ & fours_; }
    SquareSet sliders(Lines lines) const {
        return lines == Lines::straight ? fours_ - twos_ : ones_ & (twos_ | fours_);
    }

private:
    SquareSet black_;
    // The men whose type's number has each bit.
    SquareSet ones_;
    SquareSet twos_;
    SquareSet fours_;
};

/// Each square moved a rank forward for `side`, and by `sideways` (west, 0 or east).
constexpr SquareSet advanced(SquareSet squares, Colour side, Step sideways = 0) {
    if (sideways != 0) squares = squares - SquareSet::of_file(sideways == east ? 7 : 0);
    return SquareSet{std::rotl(squares.bits(), forward(side) / 2 + sideways)};
}

/// The squares one step along `lines` from any of `squares`. Steps wrap around the edge, so it is a superset.
constexpr SquareSet roughly_beside(SquareSet squares, Lines lines) {
    const auto both_ways = [bits = squares.bits()](int step) { return bits << step | bits >> step; };
    return SquareSet{lines == Lines::straight ? both_ways(1) | both_ways(8) : both_ways(7) | both_ways(9)};
}

constexpr SquareSet pawn_attacks(SquareSet pawns, Colour side) {
    return advanced(pawns, side, west) | advanced(pawns, side, east);
}

constexpr SquareSet knight_attacks(SquareSet knights) {
    const auto without = [knights](int file, int other_file) {
        return (knights - SquareSet::of_file(file) - SquareSet::of_file(other_file)).bits();
    };
    const std::uint64_t one_file = without(7, 7) << 1 | without(0, 0) >> 1;
    const std::uint64_t two_files = without(6, 7) << 2 | without(0, 1) >> 2;
    return SquareSet{one_file << 16 | one_file >> 16 | two_files << 8 | two_files >> 8};
}

struct SliderAttacks {
    SquareSet straight;
    SquareSet diagonal;
};

/// All sliders advance together, a direction to a lane, by one, two and four squares (a Kogge-Stone fill).
inline SliderAttacks slider_attacks(SquareSet straight, SquareSet diagonal, SquareSet obstacles) {
    using Sets [[gnu::vector_size(32)]] = std::uint64_t;
    constexpr std::uint64_t all = ~std::uint64_t{0};
    constexpr std::uint64_t not_a = ~SquareSet::of_file(0).bits();
    constexpr std::uint64_t not_h = ~SquareSet::of_file(7).bits();
    Sets up{straight.bits(), straight.bits(), diagonal.bits(), diagonal.bits()};
    Sets down = up;
    // Shifted up, the lanes go north, east, north-east and north-west. Shifted down, they go back.
    const Sets distance{8, 1, 9, 7};
    const Sets lands_up{all, not_a, not_a, not_h};
    const Sets lands_down{all, not_h, not_h, not_a};
    Sets open_up = lands_up & ~obstacles.bits();
    Sets open_down = lands_down & ~obstacles.bits();
    for (int doubling = 0; doubling < 3; ++doubling) {
        const Sets leap = distance << doubling;
        up |= open_up & up << leap;
        down |= open_down & down >> leap;
        open_up &= open_up << leap;
        open_down &= open_down >> leap;
    }
    const Sets slides = (lands_up & up << distance) | (lands_down & down >> distance);

    return {SquareSet{slides[0] | slides[1]}, SquareSet{slides[2] | slides[3]}};
}

}  // namespace ivory::rays::inline IVORY_TIER
