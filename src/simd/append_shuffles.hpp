#pragma once

// AVX2 has no instruction to compress lanes, but a table of shuffles does it for eight at a time. That takes
// more instructions than a loop over the bits, and has no branch to mispredict. append_loops.hpp says what
// each function does.

#include <bit>
#include <cstring>

#include "simd/intrinsics.hpp"
#include "simd/route.hpp"

namespace ivory::simd::inline IVORY_TIER {

/// For each choice of eight bytes, the shuffle that widens those to words and moves them to the front.
alignas(64) inline constexpr auto compressions = [] {
    std::array<std::array<std::uint16_t, 8>, 256> shuffles{};
    for (unsigned choice = 0; choice < shuffles.size(); ++choice) {
        constexpr int zeroed_high_byte = 0x8000;
        int count = 0;
        for (unsigned left = choice; left != 0; left &= left - 1)
            shuffles[choice][count++] = static_cast<std::uint16_t>(zeroed_high_byte | std::countr_zero(left));
    }
    return shuffles;
}();

inline __m128i load_eight(const std::uint8_t* bytes) {
    return _mm_loadl_epi64(reinterpret_cast<const __m128i*>(bytes));
}

template <typename Word>
[[gnu::always_inline]] inline Word* append_chosen(Word* out, __m128i eight_places, unsigned choice,
                                                  int factor, int base) {
    using Words [[gnu::vector_size(16)]] = std::uint16_t;
    const __m128i shuffle = _mm_load_si128(reinterpret_cast<const __m128i*>(&compressions[choice]));
    const Words words = Words(_mm_shuffle_epi8(eight_places, shuffle)) * static_cast<std::uint16_t>(factor) +
                        static_cast<std::uint16_t>(base);
    std::memcpy(static_cast<void*>(out), &words, sizeof words);
    return out + std::popcount(choice);
}

template <int first_row, int last_row, typename Word>
[[gnu::always_inline]] inline Word* append_rows(Word* out, std::uint64_t bits, int factor, int base) {
#pragma GCC unroll 8
    for (std::size_t row = first_row; row <= last_row; ++row)
        out = append_chosen(out, load_eight(&padded_places[8 * row]), (bits >> 8 * row) & 0xFF, factor, base);
    return out;
}

template <typename Word>
[[gnu::always_inline]] inline Word* append_among(Word* out, std::uint64_t bits, const Table8& places,
                                                 int base) {
    constexpr std::uint64_t bit_of_each_column = 0x8040201008040201;
    const __m128i eight = load_eight(places.data());
    const __m128i rows = _mm_shuffle_epi8(_mm_cvtsi64_si128(static_cast<std::int64_t>(bits)),
                                          _mm_srli_epi16(eight, 4) & _mm_set1_epi8(7));
    // A place in the padding finds no column, and so is never chosen.
    const __m128i column =
        _mm_shuffle_epi8(_mm_cvtsi64_si128(static_cast<std::int64_t>(bit_of_each_column)), eight);
    const int left_out = _mm_movemask_epi8(_mm_cmpeq_epi8(rows & column, _mm_setzero_si128()));
    return append_chosen(out, eight, ~left_out & 0xFF, 1, base);
}

template <typename Word>
[[gnu::always_inline]] inline Word* append_lanes(Word* out, const Route& route, int half, std::uint32_t lanes,
                                                 int base) {
    if (lanes == 0) return out;
#pragma GCC unroll 4
    for (int ray = 0; ray < 4; ++ray)
        out = append_chosen(out, load_eight(&route.padded[32 * half + 8 * ray]), (lanes >> 8 * ray) & 0xFF, 1,
                            base);
    return out;
}

}  // namespace ivory::simd::inline IVORY_TIER
