#pragma once

#include <array>
#include <cstddef>
#include <string_view>

#include "chess/position.hpp"

namespace ivory::tablebase {

/// The men of a position of at most seven, which decide its table.
class Material {
public:
    /// Each of the five men beside the kings is a digit: one of ten kinds, or none.
    static constexpr std::size_t index_count = std::size_t{11} * 11 * 11 * 11 * 11;

    explicit Material(const Position& position);
    /// From a table's name, such as KQvKR. The first side is `first`.
    explicit Material(std::string_view name, Colour first = Colour::white);

    int count(Piece piece) const { return counts_[piece.code()]; }
    /// Below index_count, and different for each material.
    std::size_t index() const;
    /// A position with these men, in which none attacks an enemy.
    Position without_captures() const;

private:
    std::array<int, Piece::code_count> counts_{};
};

}  // namespace ivory::tablebase
