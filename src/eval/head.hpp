#pragma once

// From the two accumulators to the output. It is all integer and wraps around alike, so every tier gives the
// same value.

#include <array>
#include <cstdint>

#include "eval/network.hpp"
#include "simd/lanes.hpp"

namespace ivory::eval::inline IVORY_TIER {

inline constexpr int words_per_register = simd::register_bytes / sizeof(std::int16_t);
inline constexpr int sums_per_register = simd::register_bytes / sizeof(std::int32_t);

inline simd::Int16s load_clipped(const std::int16_t* accumulator) {
    return simd::clamp(simd::load<simd::Int16s>(accumulator), std::int16_t{0}, std::int16_t{accumulator_one});
}

/// In units_per_logit.
inline int screlu_head(const Network& network, const std::int16_t* mover, const std::int16_t* opponent,
                       int bucket) {
    // Separate sums let the multiplications overlap.
    constexpr int chains = 4;
    const int width = network.architecture().width;
    std::array<simd::Uint32s, chains> sums{};
    const auto* weights = network.row<std::int16_t>(Tensor::output_weights, bucket);
    for (const std::int16_t* accumulator : {mover, opponent}) {
        for (int start = 0; start < width; start += chains * words_per_register) {
#pragma GCC unroll 4
            for (int chain = 0; chain < chains; ++chain) {
                const int at = start + chain * words_per_register;
                const simd::Int16s active = load_clipped(accumulator + at);
                // The square would not fit in 16 bits, but the product with the weight does, so that goes
                // first.
                sums[chain] = simd::add_word_products(
                    sums[chain], active * simd::load<simd::Int16s>(weights + at), active);
            }
        }
        weights += width;
    }
    const auto total = static_cast<std::int32_t>(simd::sum(sums[0] + sums[1] + sums[2] + sums[3]));
    const std::int64_t logit =
        std::int64_t{total} / accumulator_one + *network.row<std::int32_t>(Tensor::output_biases, bucket);
    return static_cast<int>(logit * units_per_logit / (std::int64_t{accumulator_one} * screlu_weight_one));
}

template <int size>
using LayerSums = std::array<simd::Uint32s, size / sums_per_register>;

/// A dense layer. Each of `groups` holds the inputs that one dot-product instruction takes.
template <int size, typename AddProducts>
[[gnu::always_inline]] inline LayerSums<size> dense_layer(const std::uint32_t* groups, int group_count,
                                                          const void* weights, const std::int32_t* biases,
                                                          AddProducts add_products) {
    constexpr int registers = size / sums_per_register;
    // Separate sums let the multiplications overlap.
    constexpr int chains = 8 / registers;
    std::array<LayerSums<size>, chains> sums{};
    const auto* next_weights = static_cast<const char*>(weights);
    for (int first = 0; first < group_count; first += chains) {
#pragma GCC unroll 8
        for (int step = 0; step < chains * registers; ++step) {
            simd::Uint32s& sum = sums[step / registers][step % registers];
            sum = add_products(sum, simd::Uint32s{} + groups[first + step / registers], next_weights);
            next_weights += simd::register_bytes;
        }
    }
    LayerSums<size> totals;
#pragma GCC unroll 8
    for (int part = 0; part < registers; ++part) {
        totals[part] = simd::load<simd::Uint32s>(biases + part * sums_per_register);
#pragma GCC unroll 8
        for (const LayerSums<size>& chain : sums) totals[part] += chain[part];
    }
    return totals;
}

/// In units_per_logit.
int pairwise_head(const Network& network, auto width, const std::int16_t* mover, const std::int16_t* opponent,
                  int bucket) {
    alignas(64) std::array<std::uint32_t, max_width / l1_group> products;
    for (int at = 0; at < width / 2; at += words_per_register) {
        const auto product = [&](const std::int16_t* accumulator) {
            constexpr int rounding = 1 << (product_shift - 1);
            return (simd::Uint16s(load_clipped(accumulator + at)) *
                        simd::Uint16s(load_clipped(accumulator + width / 2 + at)) +
                    rounding) >>
                   product_shift;
        };
        simd::store(&products[l1_input(0, at) / l1_group], product(mover) | product(opponent) << 8);
    }

    const auto l1 = dense_layer<l1_size>(
        products.data(), width / l1_group, network.row<std::int8_t>(Tensor::l1_weights, bucket),
        network.row<std::int32_t>(Tensor::l1_biases, bucket),
        [](auto sums, auto inputs, const void* weights) {
            return simd::add_byte_products(sums, simd::Int8s(inputs), simd::load<simd::Int8s>(weights));
        });
    alignas(64) std::array<std::uint32_t, l2_inputs / l2_group> activations;
    for (std::size_t part = 0; part < l1.size(); ++part) {
        constexpr unsigned down = l1_sum_one / l2_input_one;
        const simd::Int32s sums = simd::clamp(simd::Int32s(l1[part]), -l1_sum_one, l1_sum_one);
        const auto clipped = simd::Uint32s(simd::clamp(sums, 0, l1_sum_one)) / down;
        const auto squares = simd::Uint32s(sums * sums) / (l1_sum_one * down);
        simd::store(&activations[part * sums_per_register], clipped | squares << 16);
    }

    const auto l2 = dense_layer<l2_size>(
        activations.data(), activations.size(), network.row<std::int16_t>(Tensor::l2_weights, bucket),
        network.row<std::int32_t>(Tensor::l2_biases, bucket),
        [](auto sums, auto inputs, const void* weights) {
            return simd::add_word_products(sums, simd::Int16s(inputs), simd::load<simd::Int16s>(weights));
        });
    const auto* weights = network.row<std::int32_t>(Tensor::output_weights, bucket);
    simd::Uint32s sums{};
    for (std::size_t part = 0; part < l2.size(); ++part) {
        const auto clipped = simd::Uint32s(simd::clamp(simd::Int32s(l2[part]), 0, l2_sum_one));
        sums += clipped / (l2_sum_one / output_input_one) *
                simd::load<simd::Uint32s>(weights + part * sums_per_register);
    }

    constexpr std::int64_t output_one = std::int64_t{output_input_one} * output_weight_one;
    const auto skipped = static_cast<std::int32_t>(l1.back()[sums_per_register - 1]);
    const std::int64_t logit = std::int64_t{static_cast<std::int32_t>(simd::sum(sums))} +
                               *network.row<std::int32_t>(Tensor::output_biases, bucket) +
                               skipped * (skip_weight * output_one / l1_sum_one);
    return static_cast<int>(logit * units_per_logit / output_one);
}

}  // namespace ivory::eval::inline IVORY_TIER
