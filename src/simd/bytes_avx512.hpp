#pragma once

#include <bit>

#include "simd/intrinsics.hpp"
#include "simd/route.hpp"

namespace ivory::simd::inline IVORY_TIER {

inline constexpr bool has_byte_permutes = true;

class Bytes {
public:
    /// The whole array is two registers, and a 0x88 place is just the seven bits that the permute takes.
    static Bytes gathered(const void* cells, const Route& route) {
        return Bytes{_mm512_permutex2var_epi8(load(cells, 0), load(route.padded.data(), 0), load(cells, 1))};
    }

    static Bytes without_padding(const void* cells) {
        const __m512i left_halves = _mm512_set_epi64(14, 12, 10, 8, 6, 4, 2, 0);
        return Bytes{_mm512_permutex2var_epi64(load(cells, 0), left_halves, load(cells, 1))};
    }

    Bytes translated(const Table16& table) const {
        const __m128i entries = _mm_loadu_si128(reinterpret_cast<const __m128i*>(table.data()));
        return Bytes{_mm512_shuffle_epi8(_mm512_broadcast_i32x4(entries), lanes_)};
    }

    template <int bit>
    std::uint64_t with_bit() const {
        return _mm512_test_epi8_mask(lanes_, _mm512_set1_epi8(1 << bit));
    }
    std::uint64_t nonzero() const { return _mm512_test_epi8_mask(lanes_, lanes_); }
    std::uint64_t sharing_bits_with(const Table64& pattern) const {
        return _mm512_test_epi8_mask(lanes_, load(pattern.data(), 0));
    }
    std::uint64_t differing_from(const Bytes& other) const {
        return _mm512_cmpneq_epi8_mask(lanes_, other.lanes_);
    }

private:
    explicit Bytes(__m512i lanes) : lanes_(lanes) {}

    static __m512i load(const void* bytes, int block) {
        return _mm512_loadu_si512(static_cast<const __m512i*>(bytes) + block);
    }

    __m512i lanes_;
};

inline __m256i load_half(const Table64& table, int half) {
    return _mm256_loadu_si256(reinterpret_cast<const __m256i*>(table.data()) + half);
}

inline std::uint32_t gather_bits(std::uint64_t bits, const Route& route, int half) {
    return _mm256_bitshuffle_epi64_mask(_mm256_set1_epi64x(static_cast<std::int64_t>(bits)),
                                        load_half(route.dense, half));
}

inline void store_words(void* out, __m256i words, int base) {
    const __m256i sums = _mm256_add_epi16(words, _mm256_set1_epi16(static_cast<std::int16_t>(base)));
    _mm256_storeu_si256(static_cast<__m256i*>(out), sums);
}

// Both compress in a register and then store, since compressing to memory is very slow on Zen 4.

template <typename Word>
Word* append_places(Word* out, std::uint64_t bits, int factor, int base) {
    const __m512i places = _mm512_maskz_compress_epi8(bits, _mm512_loadu_si512(padded_places.data()));
    __m256i words = _mm256_cvtepu8_epi16(_mm512_castsi512_si128(places));
    if (factor != 1) words = _mm256_mullo_epi16(words, _mm256_set1_epi16(static_cast<std::int16_t>(factor)));
    store_words(out, words, base);
    return out + std::popcount(bits);
}

template <int first_row, int last_row, typename Word>
Word* append_rows(Word* out, std::uint64_t bits, int factor, int base) {
    return append_places(out, bits, factor, base);
}

template <typename Word>
Word* append_among(Word* out, std::uint64_t bits, const Table8& /*places*/, int base) {
    return append_places(out, bits, 1, base);
}

template <typename Word>
Word* append_lanes(Word* out, const Route& route, int half, std::uint32_t lanes, int base) {
    const __m256i places = _mm256_maskz_compress_epi8(lanes, load_half(route.padded, half));
    store_words(out, _mm256_cvtepu8_epi16(_mm256_castsi256_si128(places)), base);
    return out + std::popcount(lanes);
}

}  // namespace ivory::simd::inline IVORY_TIER
