#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace ivory {

enum class Colour : std::uint8_t { white, black };

// GCC 12 would load each element at run time if the type of such an array were deduced from braces.
inline constexpr auto both_colours = std::to_array({Colour::white, Colour::black});

constexpr int index(Colour colour) { return static_cast<int>(colour); }
constexpr Colour operator~(Colour colour) { return static_cast<Colour>(index(colour) ^ 1); }
constexpr std::string_view name_of(Colour colour) { return colour == Colour::white ? "White" : "Black"; }

enum class PieceType : std::uint8_t { none, pawn, knight, bishop, rook, queen, king };

inline constexpr int piece_type_count = 7;
inline constexpr auto all_piece_types = std::to_array({PieceType::pawn, PieceType::knight, PieceType::bishop,
                                                       PieceType::rook, PieceType::queen, PieceType::king});

constexpr int index(PieceType type) { return static_cast<int>(type); }

constexpr std::string_view name_of(PieceType type) {
    constexpr std::array names{"nothing", "pawn", "knight", "bishop", "rook", "queen", "king"};
    return names[index(type)];
}

/// What stands on a square, in one byte: the type above the colour bit, or zero for nothing.
class Piece {
public:
    static constexpr int code_count = 2 * piece_type_count;

    constexpr Piece() = default;
    constexpr Piece(Colour colour, PieceType type)
        : code_(static_cast<std::uint8_t>(index(type) << 1 | index(colour))) {}

    static constexpr Piece from_code(int code) {
        Piece piece;
        piece.code_ = static_cast<std::uint8_t>(code);
        return piece;
    }

    constexpr std::uint8_t code() const { return code_; }
    constexpr Colour colour() const { return static_cast<Colour>(code_ & 1); }
    constexpr PieceType type() const { return static_cast<PieceType>(code_ >> 1); }
    constexpr bool belongs_to(Colour owner) const { return code_ != 0 && colour() == owner; }

    constexpr explicit operator bool() const { return code_ != 0; }
    constexpr bool operator==(const Piece&) const = default;

private:
    std::uint8_t code_ = 0;
};

}  // namespace ivory
