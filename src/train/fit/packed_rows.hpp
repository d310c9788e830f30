#pragma once

// Summing rows is bound by the cache's bandwidth, so the rows are first packed to 16 bits a number. Each
// 32-bit lane takes a number from each of two neighbouring vectors of floats, which needs no shuffle.

#include <algorithm>
#include <span>

#include "platform/prefetch.hpp"
#include "simd/lanes.hpp"
#include "train/fit/kernels.hpp"

namespace ivory::train::IVORY_TIER {

inline constexpr int lanes = simd::register_bytes / sizeof(float);
inline constexpr int vectors_per_row = slice_width / lanes;
inline constexpr int pairs_per_row = vectors_per_row / 2;

using Vector [[gnu::vector_size(simd::register_bytes), gnu::may_alias]] = float;
using Packed [[gnu::vector_size(simd::register_bytes), gnu::may_alias]] = std::uint32_t;

struct Pair {
    Vector low;
    Vector high;
};

inline Vector* vectors(Row& row) { return reinterpret_cast<Vector*>(row.values.data()); }
inline const Vector* vectors(const Row& row) { return reinterpret_cast<const Vector*>(row.values.data()); }
inline Packed* pairs(PackedRow& row) { return reinterpret_cast<Packed*>(row.data()); }
inline const Packed* pairs(const PackedRow& row) { return reinterpret_cast<const Packed*>(row.data()); }

/// Calls `step` for each number below `count`, unrolled so that a local row can live in registers.
template <int count, typename Step>
[[gnu::always_inline]] inline void unrolled(Step step) {
#pragma GCC unroll 16
    for (int part = 0; part < count; ++part) step(part);
}

inline Vector clamped(Vector numbers, Vector least, Vector most) {
    return simd::min(numbers < least ? least : numbers, most);
}
inline Vector clamped(Vector numbers, float least, float most) {
    return clamped(numbers, Vector{} + least, Vector{} + most);
}

inline void prefetch_row(const Row& row) {
    for (int lane = 0; lane < slice_width; lane += 16) prefetch(&row.values[lane]);
}

/// A loop over scattered rows prefetches the one this far ahead.
inline std::size_t row_ahead(std::span<const std::uint16_t> rows, std::size_t place) {
    constexpr std::size_t distance = 8;
    return rows[std::min(place + distance, rows.size() - 1)];
}

inline constexpr Row zero_row;

/// Rounds each number.
inline Packed pack_whole(Pair numbers) {
    // Adding this rounds a float to a whole number, which its lowest bits then hold.
    constexpr float rounder = 0x1.8p23F;
    return (Packed(numbers.low + rounder) & 0xFFFF) | Packed(numbers.high + rounder) << 16;
}

inline Pair unpack_whole(Packed numbers) {
    using Whole [[gnu::vector_size(simd::register_bytes)]] = std::int32_t;
    const auto upper_half = [](Packed both) { return __builtin_convertvector(Whole(both) >> 16, Vector); };
    return {upper_half(numbers << 16), upper_half(numbers)};
}

/// Weights are packed as whole numbers, of which this stands for 1.0. That leaves room for sums within 32.
inline constexpr int packed_one = 1024;

inline Packed pack_weights(Pair weights) {
    return pack_whole({weights.low * float{packed_one}, weights.high * float{packed_one}});
}

inline Pair unpack_activations(Packed activations) {
    const auto [low, high] = unpack_whole(activations);
    return {low / float{packed_one}, high / float{packed_one}};
}

/// The size of a gradient is not known beforehand, so each keeps the upper half of its float (bfloat16).
inline Packed pack_gradients(Pair gradients) {
    constexpr std::uint32_t half_a_step = 0x8000;
    return (Packed(gradients.low) + half_a_step) >> 16 |
           ((Packed(gradients.high) + half_a_step) & 0xFFFF0000);
}

inline Pair unpack_gradients(Packed gradients) {
    return {Vector(gradients << 16), Vector(gradients & 0xFFFF0000)};
}

/// What is left of two packed gradients compares as whole numbers do.
inline Packed without_signs(Packed gradients) { return gradients & 0x7FFF7FFF; }

}  // namespace ivory::train::IVORY_TIER
