#pragma once

#include <array>
#include <cstdint>

namespace ivory::simd {

using Table8 = std::array<std::uint8_t, 8>;
using Table16 = std::array<std::uint8_t, 16>;
using Table64 = std::array<std::uint8_t, 64>;

/// Which cell of a 0x88 array each of 64 lanes reads.
struct alignas(64) Route {
    /// What a lane that reads nothing holds: a cell of the padding, and an index that a shuffle zeroes.
    static constexpr std::uint8_t padded_nowhere = 0x08;
    static constexpr std::uint8_t dense_nowhere = 0x80;

    Table64 padded;  ///< 16 * row + column.
    Table64 dense;   ///< 8 * row + column.
};

/// The place in a 0x88 array of each dense index.
alignas(64) inline constexpr Table64 padded_places = [] {
    Table64 places{};
    for (int index = 0; index < 64; ++index) places[index] = static_cast<std::uint8_t>(index + (index & ~7));
    return places;
}();

}  // namespace ivory::simd
