#pragma once

#include <cstring>

#include "simd/append_loops.hpp"
#include "simd/append_shuffles.hpp"
#include "simd/intrinsics.hpp"

namespace ivory::simd::inline IVORY_TIER {

inline constexpr bool has_byte_permutes = true;

inline __m256i load_half(const void* bytes, int half) {
    return _mm256_loadu_si256(static_cast<const __m256i*>(bytes) + half);
}

inline std::uint32_t top_bits(__m256i bytes) {
    return static_cast<std::uint32_t>(_mm256_movemask_epi8(bytes));
}

class Bytes {
public:
    /// A shuffle reaches only sixteen bytes, so each pair of rows is shuffled and the index picks among them.
    static Bytes gathered(const void* cells, const Route& route) {
        const auto gather_half = [&](int half) {
            const __m256i index = load_half(route.dense.data(), half);
            const auto from_pair = [&](int pair) {
                return _mm256_shuffle_epi8(row_pair(cells, pair), index);
            };
            const __m256i odd_pair = _mm256_slli_epi16(index, 3);
            return _mm256_blendv_epi8(_mm256_blendv_epi8(from_pair(0), from_pair(1), odd_pair),
                                      _mm256_blendv_epi8(from_pair(2), from_pair(3), odd_pair),
                                      _mm256_slli_epi16(index, 2));
        };
        return {gather_half(0), gather_half(1)};
    }

    static Bytes without_padding(const void* cells) {
        const auto four_rows = [cells](int half) {
            const __m256i rows_0213 =
                _mm256_unpacklo_epi64(load_half(cells, 2 * half), load_half(cells, 2 * half + 1));
            return _mm256_permute4x64_epi64(rows_0213, _MM_SHUFFLE(3, 1, 2, 0));
        };
        return {four_rows(0), four_rows(1)};
    }

    Bytes translated(const Table16& table) const {
        const __m256i entries =
            _mm256_broadcastsi128_si256(_mm_loadu_si128(reinterpret_cast<const __m128i*>(table.data())));
        return {_mm256_shuffle_epi8(entries, low_), _mm256_shuffle_epi8(entries, high_)};
    }

    template <int bit>
    std::uint64_t with_bit() const {
        return join(_mm256_slli_epi16(low_, 7 - bit), _mm256_slli_epi16(high_, 7 - bit));
    }
    std::uint64_t nonzero() const { return differing_from({_mm256_setzero_si256(), _mm256_setzero_si256()}); }
    std::uint64_t sharing_bits_with(const Table64& pattern) const {
        return Bytes{low_ & load_half(pattern.data(), 0), high_ & load_half(pattern.data(), 1)}.nonzero();
    }
    std::uint64_t differing_from(const Bytes& other) const {
        return ~join(_mm256_cmpeq_epi8(low_, other.low_), _mm256_cmpeq_epi8(high_, other.high_));
    }

private:
    Bytes(__m256i low, __m256i high) : low_(low), high_(high) {}

    static std::uint64_t join(__m256i low, __m256i high) {
        return top_bits(low) | std::uint64_t{top_bits(high)} << 32;
    }

    /// Two rows without their padding, in both halves of a register. Broadcast loads need no shuffle unit.
    static __m256i row_pair(const void* cells, int pair) {
        const auto row = [cells](std::size_t number) {
            std::int64_t bytes = 0;
            std::memcpy(&bytes, static_cast<const char*>(cells) + 16 * number, sizeof bytes);
            return _mm256_set1_epi64x(bytes);
        };
        const auto first = static_cast<std::size_t>(pair) * 2;
        return _mm256_blend_epi32(row(first), row(first + 1), 0b11001100);
    }

    __m256i low_;
    __m256i high_;
};

inline std::uint32_t gather_bits(std::uint64_t bits, const Route& route, int half) {
    constexpr std::uint64_t bit_of_each_column = 0x8040201008040201;
    const __m256i places = load_half(route.padded.data(), half);
    const __m256i row_numbers = _mm256_srli_epi16(places, 4) & _mm256_set1_epi8(7);
    const __m256i rows =
        _mm256_shuffle_epi8(_mm256_set1_epi64x(static_cast<std::int64_t>(bits)), row_numbers);
    const __m256i column =
        _mm256_shuffle_epi8(_mm256_set1_epi64x(static_cast<std::int64_t>(bit_of_each_column)), places);
    return top_bits(_mm256_cmpeq_epi8(rows & column, column));
}

}  // namespace ivory::simd::inline IVORY_TIER
