#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <string>

#include "chess/piece.hpp"

namespace ivory {

/// The difference between two 0x88 squares. It names one direction and distance wherever it is applied.
using Step = int;

inline constexpr Step north = 16;
inline constexpr Step south = -16;
inline constexpr Step east = 1;
inline constexpr Step west = -1;

/// The four straight directions, then the four diagonal ones.
inline constexpr std::array<Step, 8> king_steps{north,        east,         south,        west,
                                                north + east, south + east, south + west, north + west};
inline constexpr std::array<Step, 8> knight_steps{2 * north + east, north + 2 * east, south + 2 * east,
                                                  2 * south + east, 2 * south + west, south + 2 * west,
                                                  north + 2 * west, 2 * north + west};

constexpr Step forward(Colour colour) { return colour == Colour::white ? north : south; }

/// A rank, counted from 0, as `colour` sees the board.
constexpr int relative_rank(Colour colour, int rank) { return rank ^ (7 * index(colour)); }

/// A square as 16 * rank + file. A step off any edge sets a bit of 0x88, so one test finds them all.
class Square {
public:
    static constexpr std::uint8_t off_board_bits = 0x88;

    /// No square.
    constexpr Square() = default;

    /// File and rank count from 0.
    static constexpr Square at(int file, int rank) { return from_code(16 * rank + file); }
    static constexpr Square from_index(int index) { return from_code(index + (index & ~7)); }
    static constexpr Square from_code(int code) {
        Square square;
        square.code_ = static_cast<std::uint8_t>(code);
        return square;
    }

    /// The place in the 0x88 array.
    constexpr std::uint8_t code() const { return code_; }
    /// The place in a dense table, from 0 for a1 to 63 for h8.
    constexpr int index() const { return dense_indices[code_]; }
    constexpr int file() const { return code_ & 7; }
    constexpr int rank() const { return code_ >> 4; }
    constexpr bool is_dark() const { return (file() + rank()) % 2 == 0; }
    constexpr Square with_file(int new_file) const { return from_code((code_ & ~7) | new_file); }
    std::string name() const { return {static_cast<char>('a' + file()), static_cast<char>('1' + rank())}; }

    /// Whether the square is on the board.
    constexpr explicit operator bool() const { return (code_ & off_board_bits) == 0; }
    constexpr Square operator+(Step step) const { return from_code(code_ + step); }
    constexpr Square operator-(Step step) const { return from_code(code_ - step); }
    constexpr Step operator-(Square other) const { return code_ - other.code_; }
    constexpr Square& operator+=(Step step) { return *this = *this + step; }
    constexpr bool operator==(const Square&) const = default;

private:
    // One load is cheaper than the four operations that it stands for.
    static constexpr auto dense_indices = [] {
        std::array<std::uint8_t, 256> indices{};
        for (int code = 0; code < 256; ++code)
            indices[code] = static_cast<std::uint8_t>(code / 16 % 8 * 8 + code % 8);
        return indices;
    }();

    std::uint8_t code_ = off_board_bits;
};

/// How many moves a king needs on an empty board.
inline int king_distance(Square one, Square other) {
    return std::max(std::abs(one.file() - other.file()), std::abs(one.rank() - other.rank()));
}

/// From a1 to h8, rank by rank.
inline constexpr auto all_squares = [] {
    std::array<Square, 64> squares;
    for (int index = 0; index < 64; ++index) squares[index] = Square::from_index(index);
    return squares;
}();

}  // namespace ivory
