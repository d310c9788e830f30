#pragma once

#include <algorithm>
#include <array>

#include "chess/square.hpp"

namespace ivory {

/// The 0x88 array: eight rows of sixteen bytes, whose right halves stay empty.
class alignas(64) Board {
public:
    constexpr Piece operator[](Square square) const { return cells_[square.code()]; }
    constexpr Piece& operator[](Square square) { return cells_[square.code()]; }
    constexpr const Piece* data() const { return cells_.data(); }
    constexpr Piece* data() { return cells_.data(); }
    constexpr bool operator==(const Board&) const = default;

    /// The first square that holds `piece`, which must be on the board.
    constexpr Square square_of(Piece piece) const {
        return *std::ranges::find(all_squares, piece, [this](Square square) { return (*this)[square]; });
    }

private:
    std::array<Piece, 128> cells_{};
};

static_assert(sizeof(Board) == 128);

/// A man and where it stands.
struct Placement {
    Piece piece;
    Square square;
};

/// What a move did to the board, so that the accumulator can be updated incrementally.
struct BoardChange {
    Placement removed;       ///< The moving man on its origin.
    Placement added;         ///< The same man, or what it promotes to, on its destination.
    Placement captured;      ///< In castling, the rook before it moves. The piece may be empty.
    Placement castled_rook;  ///< In castling, the rook after it moves. Otherwise the piece is empty.
};

}  // namespace ivory
