#pragma once

// The 0x88 attack table. The difference of two squares fixes their direction and distance, so one small table
// says which men could attack from one to the other, and along which step.

#include <array>
#include <cstdint>

#include "chess/square.hpp"

namespace ivory {

struct Relation {
    std::uint16_t attackers = 0;  ///< A bit per piece code.
    std::int8_t step = 0;         ///< The king's or knight's step that leads there, or 0.

    constexpr bool allows(Piece piece) const { return ((attackers >> piece.code()) & 1) != 0; }
};

inline constexpr Step max_difference = 7 * (north + east);

inline constexpr auto relations = [] {
    std::array<Relation, 2 * max_difference + 1> table{};
    const auto allow = [&table](Piece piece, Step step, int reach) {
        for (int distance = 1; distance <= reach; ++distance) {
            Relation& entry = table[max_difference + step * distance];
            entry.attackers |= static_cast<std::uint16_t>(1 << piece.code());
            entry.step = static_cast<std::int8_t>(step);
        }
    };
    for (const Colour colour : both_colours) {
        for (int ray = 0; ray < 8; ++ray) {
            allow({colour, PieceType::knight}, knight_steps[ray], 1);
            allow({colour, PieceType::king}, king_steps[ray], 1);
            allow({colour, PieceType::queen}, king_steps[ray], 7);
            allow({colour, ray < 4 ? PieceType::rook : PieceType::bishop}, king_steps[ray], 7);
        }
        for (const Step side : {east, west}) allow({colour, PieceType::pawn}, forward(colour) + side, 1);
    }
    return table;
}();

constexpr Relation relation(Square from, Square to) { return relations[max_difference + (to - from)]; }

}  // namespace ivory
