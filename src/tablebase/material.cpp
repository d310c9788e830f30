#include "tablebase/material.hpp"

#include <cassert>

namespace ivory::tablebase {

Material::Material(const Position& position) {
    for (int code = 2; code < Piece::code_count; ++code)
        counts_[code] = position.count(Piece::from_code(code));
}

Material::Material(std::string_view name, Colour first) {
    Colour side = first;
    for (const char letter : name) {
        if (letter == 'v') {
            side = ~side;
        } else {
            ++counts_[Piece{side, all_piece_types.at(std::string_view{"PNBRQK"}.find(letter))}.code()];
        }
    }
}

std::size_t Material::index() const {
    constexpr int kinds = 10;
    constexpr int first_code = Piece{Colour::white, PieceType::pawn}.code();
    std::size_t digits = 0;
    for (int kind = 0; kind < kinds; ++kind) {
        for (int man = 0; man < counts_[first_code + kind]; ++man) digits = digits * (kinds + 1) + kind + 1;
    }
    assert(digits < index_count);
    return digits;
}

Position Material::without_captures() const {
    // No line and no knight's move joins the camp from a2 to b4 with the camp from f5 to h7.
    constexpr auto at = Square::at;
    constexpr std::array<std::array<Square, 6>, 2> camps{
        {{at(0, 1), at(0, 2), at(0, 3), at(1, 1), at(1, 2), at(1, 3)},
         {at(5, 4), at(6, 4), at(7, 4), at(6, 5), at(7, 5), at(7, 6)}}};
    Setup setup;
    for (const Colour side : both_colours) {
        std::size_t placed = 0;
        for (const PieceType type : all_piece_types) {
            for (int man = 0; man < count({side, type}); ++man)
                setup.board[camps[ivory::index(side)].at(placed++)] = {side, type};
        }
    }
    return Position{setup};
}

}  // namespace ivory::tablebase
