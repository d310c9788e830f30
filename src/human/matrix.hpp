#pragma once

// Rows of floats. Every width is a multiple of the widest register.

#include <algorithm>
#include <array>
#include <span>

#include "human/layers.hpp"
#include "simd/lanes.hpp"

namespace ivory::human::IVORY_TIER {

using Floats [[gnu::vector_size(simd::register_bytes)]] = float;
inline constexpr int lanes = simd::register_bytes / sizeof(float);

inline Floats load(const float* source) { return simd::load<Floats>(source); }
inline Floats relu(Floats values) { return values > 0 ? values : Floats{}; }

/// Calls `act` with 0 to `count - 1`, unrolled so that arrays of vectors stay in registers.
template <int count, typename Act>
[[gnu::always_inline]] inline void unrolled(Act act) {
#pragma GCC unroll 16
    for (int part = 0; part < count; ++part) act(part);
}

template <int width>
void add_scaled(float* target, const float* source, float factor) {
    for (int at = 0; at < width; at += lanes)
        simd::store(target + at, load(target + at) + factor * load(source + at));
}

inline void apply_relu(float* values, int count) {
    for (int at = 0; at < count; at += lanes) simd::store(values + at, relu(load(values + at)));
}

template <int width>
void sum_rows(float* target, const float* table, std::span<const Row> rows) {
    constexpr int parts = 4;
    for (int at = 0; at < width; at += parts * lanes) {
        std::array<Floats, parts> sums{};
        for (const Row row : rows)
            unrolled<parts>([&](int part) { sums[part] += load(table + row * width + at + part * lanes); });
        unrolled<parts>([&](int part) { simd::store(target + at + part * lanes, sums[part]); });
    }
}

/// A matrix that may be read transposed.
struct Strided {
    const float* numbers;
    std::ptrdiff_t row_step;
    std::ptrdiff_t column_step = 1;
};

/// multiply_add() takes this many rows together.
inline constexpr int row_block = 4;

constexpr int padded(std::size_t rows) {
    return (static_cast<int>(rows) + row_block - 1) / row_block * row_block;
}

/// result += left * right, where `left` has `rows` rows, a multiple of row_block, and `terms` columns.
template <int width>
void multiply_add(float* result, Strided left, const float* right, int rows, int terms) {
    constexpr int parts = std::min(width / lanes, simd::register_count / 8);
    for (int at = 0; at < width; at += parts * lanes) {
        for (std::ptrdiff_t first = 0; first < rows; first += row_block) {
            const auto place = [&](int sum) {
                return result + (first + sum / parts) * width + at + sum % parts * lanes;
            };
            std::array<Floats, std::size_t{row_block} * parts> sums;
            unrolled<row_block * parts>([&](int sum) { sums[sum] = load(place(sum)); });
            for (std::ptrdiff_t term = 0; term < terms; ++term) {
                unrolled<row_block * parts>([&](int sum) {
                    sums[sum] +=
                        left.numbers[(first + sum / parts) * left.row_step + term * left.column_step] *
                        load(right + term * width + at + sum % parts * lanes);
                });
            }
            unrolled<row_block * parts>([&](int sum) { simd::store(place(sum), sums[sum]); });
        }
    }
}

/// Room for rows of floats, aligned for vectors.
template <int width>
class Rows {
public:
    /// Makes room for at least `count`.
    void reserve(int count) { rows_.resize(std::max<std::size_t>(rows_.size(), count)); }
    void copy(std::size_t from, std::size_t to) { rows_[to] = rows_[from]; }
    float* operator[](std::size_t row) { return rows_[row].values.data(); }
    const float* operator[](std::size_t row) const { return rows_[row].values.data(); }

private:
    struct alignas(64) Aligned {
        std::array<float, width> values;
    };
    std::vector<Aligned> rows_;
};

}  // namespace ivory::human::IVORY_TIER
