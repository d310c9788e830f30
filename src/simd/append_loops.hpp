#pragma once

// For tiers that have no instruction to compress lanes.

#include <bit>

#include "simd/route.hpp"

namespace ivory::simd::inline IVORY_TIER {

/// Writes `base + factor * place` for the 0x88 place of each of at most 16 bits, and returns the new end.
/// Up to 24 words from `out` may be overwritten.
template <typename Word>
Word* append_places(Word* out, std::uint64_t bits, int factor, int base) {
    for (; bits != 0; bits &= bits - 1) {
        const int place = padded_places[std::countr_zero(bits)];
        *out++ = std::bit_cast<Word>(static_cast<std::uint16_t>(base + factor * place));
    }
    return out;
}

#if !defined(IVORY_TIER_AVX2)

/// The same for bits that all lie in the given rows.
template <int first_row, int last_row, typename Word>
Word* append_rows(Word* out, std::uint64_t bits, int factor, int base) {
    return append_places(out, bits, factor, base);
}

/// Likewise, `base + place` for bits that all lie among eight places.
template <typename Word>
Word* append_among(Word* out, std::uint64_t bits, const Table8& /*places*/, int base) {
    return append_places(out, bits, 1, base);
}

/// Likewise for each chosen lane in one half of a route.
template <typename Word>
Word* append_lanes(Word* out, const Route& route, int half, std::uint32_t lanes, int base) {
    for (; lanes != 0; lanes &= lanes - 1) {
        const int place = route.padded[32 * half + std::countr_zero(lanes)];
        *out++ = std::bit_cast<Word>(static_cast<std::uint16_t>(base + place));
    }
    return out;
}

#endif

}  // namespace ivory::simd::inline IVORY_TIER
