#pragma once

// The network's arithmetic. It is all integer and wraps around alike, so every tier gives the same value.

#include <array>

#include "chess/position.hpp"
#include "eval/network.hpp"
#include "simd/lanes.hpp"

namespace ivory::eval::inline IVORY_TIER {

inline constexpr int lanes_per_register = simd::register_bytes / sizeof(std::int16_t);
inline constexpr int registers_per_block = std::min(width_unit / lanes_per_register, 8);
inline constexpr int block_width = registers_per_block * lanes_per_register;

/// The input weights of some men.
class Rows {
public:
    void push_back(const std::int16_t* row) { rows_[size_++] = row; }
    auto begin() const { return rows_.begin(); }
    auto end() const { return rows_.begin() + size_; }

private:
    std::array<const std::int16_t*, std::size_t{2} * Position::max_men_per_side> rows_;
    int size_ = 0;
};

/// Adds and removes all rows in one pass, a block of registers at a time.
template <typename Added, typename Removed>
[[gnu::always_inline]] inline void update_layer(std::int16_t* target, const std::int16_t* source, int width,
                                                const Added& added, const Removed& removed) {
    for (int start = 0; start < width; start += block_width) {
        std::array<simd::Uint16s, registers_per_block> block;
        const auto each_register = [&](auto act) {
#pragma GCC unroll 8
            for (int part = 0; part < registers_per_block; ++part)
                act(block[part], start + part * lanes_per_register);
        };
        each_register([&](auto& sums, int at) { sums = simd::load<simd::Uint16s>(source + at); });
        for (const std::int16_t* row : added) {
            each_register([&](auto& sums, int at) { sums += simd::load<simd::Uint16s>(row + at); });
        }
        for (const std::int16_t* row : removed) {
            each_register([&](auto& sums, int at) { sums -= simd::load<simd::Uint16s>(row + at); });
        }
        each_register([&](auto& sums, int at) { simd::store(target + at, sums); });
    }
}

/// The output, in the search's units, from the two sides' hidden layers.
[[gnu::always_inline]] inline int output(const Network& network, const std::int16_t* mover,
                                         const std::int16_t* opponent, int bucket) {
    // Separate sums let the multiplications overlap.
    constexpr int chains = 4;
    std::array<simd::Uint32s, chains> sums{};
    const std::int16_t* weights =
        &network.output_weights[static_cast<std::size_t>(bucket) * 2 * network.width];
    for (const std::int16_t* layer : {mover, opponent}) {
        for (int start = 0; start < network.width; start += chains * lanes_per_register) {
#pragma GCC unroll 4
            for (int chain = 0; chain < chains; ++chain) {
                const int at = start + chain * lanes_per_register;
                const auto active = simd::clamp(simd::load<simd::Int16s>(layer + at), 0, hidden_one);
                // The square would not fit in 16 bits, but the product with the weight does, so that goes
                // first.
                sums[chain] =
                    simd::add_products(sums[chain], active * simd::load<simd::Int16s>(weights + at), active);
            }
        }
        weights += network.width;
    }
    const std::uint32_t total = simd::sum(sums[0] + sums[1] + sums[2] + sums[3]);
    return to_units(static_cast<std::int32_t>(total), network.output_biases[bucket]);
}

}  // namespace ivory::eval::inline IVORY_TIER
