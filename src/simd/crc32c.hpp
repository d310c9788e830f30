#pragma once

// One step of CRC-32C (Castagnoli), in the tier being compiled.

#include <array>
#include <cstdint>

#include "simd/intrinsics.hpp"

namespace ivory::simd::inline IVORY_TIER {

#if defined(__SSE4_2__)

/// Adds eight bytes, the lowest first.
inline std::uint64_t crc32c(std::uint64_t crc, std::uint64_t word) { return _mm_crc32_u64(crc, word); }

#else

/// What each byte of a word adds to the remainder, by its place and value.
inline constexpr auto crc32c_slices = [] {
    constexpr std::uint32_t polynomial = 0x82F63B78;
    std::array<std::array<std::uint32_t, 256>, 8> slices{};
    for (std::uint32_t byte = 0; byte < 256; ++byte) {
        std::uint32_t remainder = byte;
        for (int place = 7; place >= 0; --place) {
            for (int bit = 0; bit < 8; ++bit) remainder = remainder >> 1 ^ (remainder & 1) * polynomial;
            slices[place][byte] = remainder;
        }
    }
    return slices;
}();

inline std::uint64_t crc32c(std::uint64_t crc, std::uint64_t word) {
    std::uint32_t remainder = 0;
#pragma GCC unroll 8
    for (int place = 0; place < 8; ++place)
        remainder ^= crc32c_slices[place][(crc ^ word) >> 8 * place & 255];
    return remainder;
}

#endif

}  // namespace ivory::simd::inline IVORY_TIER
