#pragma once

// Arithmetic on the widest register of the tier being compiled, through the compiler's vector types.

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "simd/intrinsics.hpp"

namespace ivory::simd::inline IVORY_TIER {

#if defined(IVORY_TIER_AVX512)
inline constexpr int register_bytes = 64;
#elif defined(IVORY_TIER_AVX2)
inline constexpr int register_bytes = 32;
#else
inline constexpr int register_bytes = 16;
#endif

#if defined(IVORY_TIER_AVX512) || defined(__aarch64__)
inline constexpr int register_count = 32;
#else
inline constexpr int register_count = 16;
#endif

using Int8s [[gnu::vector_size(register_bytes)]] = std::int8_t;
using Int16s [[gnu::vector_size(register_bytes)]] = std::int16_t;
using Uint16s [[gnu::vector_size(register_bytes)]] = std::uint16_t;
using Int32s [[gnu::vector_size(register_bytes)]] = std::int32_t;
using Uint32s [[gnu::vector_size(register_bytes)]] = std::uint32_t;
using Uint64s [[gnu::vector_size(register_bytes)]] = std::uint64_t;

template <typename Vector>
Vector load(const void* source) {
    Vector lanes;
    std::memcpy(&lanes, source, sizeof lanes);
    return lanes;
}

template <typename Vector>
void store(void* target, Vector lanes) {
    std::memcpy(target, &lanes, sizeof lanes);
}

/// Half a register of signed bytes, as 16-bit lanes.
inline Uint16s load_widened(const std::int8_t* source) {
#if defined(IVORY_TIER_AVX512)
    return Uint16s(_mm512_cvtepi8_epi16(load<__m256i>(source)));
#elif defined(IVORY_TIER_AVX2)
    return Uint16s(_mm256_cvtepi8_epi16(load<__m128i>(source)));
#elif defined(__x86_64__)
    const __m128i bytes = _mm_cvtsi64_si128(load<std::int64_t>(source));
    return Uint16s(_mm_srai_epi16(_mm_unpacklo_epi8(bytes, bytes), 8));
#elif defined(IVORY_TIER_NEON)
    return Uint16s(vmovl_s8(vld1_s8(source)));
#else
    using Half [[gnu::vector_size(register_bytes / 2)]] = std::int8_t;
    return Uint16s(__builtin_convertvector(load<Half>(source), Int16s));
#endif
}

/// A bit for each lane that is not zero.
inline unsigned nonzero_lanes(Uint64s lanes) {
#if defined(IVORY_TIER_AVX512)
    return _mm512_test_epi64_mask(__m512i(lanes), __m512i(lanes));
#elif defined(IVORY_TIER_AVX2)
    return _mm256_movemask_pd(__m256d(lanes == 0)) ^ 15;
#else
    return (lanes[0] != 0 ? 1 : 0) | (lanes[1] != 0 ? 2 : 0);
#endif
}

template <typename Vector>
Vector min(Vector left, Vector right) {
    return left < right ? left : right;
}

inline Int16s clamp(Int16s lanes, std::int16_t least, std::int16_t most) {
    const Int16s low = Int16s{} + least;
    const Int16s high = Int16s{} + most;
#if defined(IVORY_TIER_AVX512)
    return Int16s(_mm512_min_epi16(_mm512_max_epi16(__m512i(lanes), __m512i(low)), __m512i(high)));
#elif defined(IVORY_TIER_AVX2)
    return Int16s(_mm256_min_epi16(_mm256_max_epi16(__m256i(lanes), __m256i(low)), __m256i(high)));
#elif defined(__x86_64__)
    return Int16s(_mm_min_epi16(_mm_max_epi16(__m128i(lanes), __m128i(low)), __m128i(high)));
#elif defined(IVORY_TIER_NEON)
    return Int16s(vminq_s16(vmaxq_s16(int16x8_t(lanes), int16x8_t(low)), int16x8_t(high)));
#else
    return min(lanes > low ? lanes : low, high);
#endif
}

inline Int32s clamp(Int32s lanes, std::int32_t least, std::int32_t most) {
    return min(lanes > least ? lanes : Int32s{} + least, Int32s{} + most);
}

/// Adds to each sum the signed products of the two 16-bit lanes in its place. The sums wrap around.
inline Uint32s add_word_products(Uint32s sums, Int16s left, Int16s right) {
#if defined(IVORY_TIER_AVX512)
    return Uint32s(_mm512_dpwssd_epi32(__m512i(sums), __m512i(left), __m512i(right)));
#elif defined(IVORY_TIER_AVX2)
    return sums + Uint32s(_mm256_madd_epi16(__m256i(left), __m256i(right)));
#elif defined(__x86_64__)
    return sums + Uint32s(_mm_madd_epi16(__m128i(left), __m128i(right)));
#elif defined(IVORY_TIER_NEON)
    const int32x4_t low = vmull_s16(vget_low_s16(int16x8_t(left)), vget_low_s16(int16x8_t(right)));
    return sums + Uint32s(vpaddq_s32(low, vmull_high_s16(int16x8_t(left), int16x8_t(right))));
#else
    for (int lane = 0; lane < register_bytes / 2; ++lane) sums[lane / 2] += left[lane] * right[lane];
    return sums;
#endif
}

/// Likewise for the four bytes in each sum's place. Those of `left` must not be negative.
inline Uint32s add_byte_products(Uint32s sums, Int8s left, Int8s right) {
#if defined(IVORY_TIER_AVX512)
    return Uint32s(_mm512_dpbusd_epi32(__m512i(sums), __m512i(left), __m512i(right)));
#elif defined(IVORY_TIER_AVX2)
    return add_word_products(sums, Int16s(_mm256_maddubs_epi16(__m256i(left), __m256i(right))), Int16s{} + 1);
#elif defined(IVORY_TIER_NEON) && defined(__ARM_FEATURE_DOTPROD)
    return Uint32s(vdotq_s32(int32x4_t(sums), int8x16_t(left), int8x16_t(right)));
#elif defined(IVORY_TIER_NEON)
    const int16x8_t low = vmull_s8(vget_low_s8(int8x16_t(left)), vget_low_s8(int8x16_t(right)));
    const int16x8_t high = vmull_high_s8(int8x16_t(left), int8x16_t(right));
    return Uint32s(vpadalq_s16(int32x4_t(sums), vpaddq_s16(low, high)));
#else
    const auto even = [](Int8s bytes) { return Int16s(Uint16s(bytes) << 8) >> 8; };
    const auto odd = [](Int8s bytes) { return Int16s(bytes) >> 8; };
    return add_word_products(add_word_products(sums, even(left), even(right)), odd(left), odd(right));
#endif
}

/// Combines all lanes into one, by halves.
template <typename Combine>
std::uint32_t fold(Uint32s lanes, Combine combine) {
#if defined(IVORY_TIER_AVX512)
    const auto eight = combine(__builtin_shufflevector(lanes, lanes, 0, 1, 2, 3, 4, 5, 6, 7),
                               __builtin_shufflevector(lanes, lanes, 8, 9, 10, 11, 12, 13, 14, 15));
#else
    const auto eight = lanes;
#endif
#if defined(IVORY_TIER_AVX512) || defined(IVORY_TIER_AVX2)
    const auto four = combine(__builtin_shufflevector(eight, eight, 0, 1, 2, 3),
                              __builtin_shufflevector(eight, eight, 4, 5, 6, 7));
#else
    const auto four = eight;
#endif
    const auto two = combine(four, __builtin_shufflevector(four, four, 2, 3, 0, 1));
    return combine(two, __builtin_shufflevector(two, two, 1, 0, 3, 2))[0];
}

inline std::uint32_t sum(Uint32s lanes) {
    return fold(lanes, [](auto left, auto right) { return left + right; });
}

inline std::uint32_t least(Uint32s lanes) {
    return fold(lanes, [](auto left, auto right) { return min(left, right); });
}

}  // namespace ivory::simd::inline IVORY_TIER
