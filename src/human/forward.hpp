#pragma once

// The forward pass, which keeps its activations for the trainer.

#include <cmath>

#include "human/matrix.hpp"

namespace ivory::human::IVORY_TIER {

struct WeightedRow {
    Row row;
    float weight;
};

/// These enter as quantities, so that the chances change smoothly with the rating.
inline std::array<WeightedRow, 6> rows_of(const Conditions& conditions) {
    using namespace position_rows;
    const int clamped = std::clamp(conditions.rating, Conditions::lowest_rating, Conditions::highest_rating);
    const float level = static_cast<float>(clamped - 1500) / 300;
    const float is_other = conditions.other_pool ? 1 : 0;
    const float length =
        static_cast<float>(std::clamp(conditions.seconds, 60, 3600)) / Conditions::rapid_seconds;
    return {{{rating(0), 1},
             {rating(1), level},
             {rating(2), level * level / 4},
             {other_pool(0), is_other},
             {other_pool(1), is_other * level},
             {pace(0), std::log(length)}}};
}

template <Layer layer>
void apply_dense(const float* weights, const Rows<layer.inputs>& inputs, Rows<layer.outputs>& outputs,
                 int count) {
    outputs.reserve(count);
    for (int row = 0; row < count; ++row) std::copy_n(weights + layer.biases(), layer.outputs, outputs[row]);
    multiply_add<layer.outputs>(outputs[0], {inputs[0], layer.inputs}, weights + layer.start, count,
                                layer.inputs);
}

/// The contexts of several positions, which share one pass over the context layer's weights.
struct ContextPass {
    Rows<context_width> contexts;
    Rows<context_layer.outputs> modulations;

    void set(std::size_t place, const float* weights, const Inputs& inputs, const Conditions& conditions) {
        contexts.reserve(padded(place + 1));
        sum_rows<context_width>(contexts[place], weights + position_layer.start, inputs.of_position());
        for (const auto [row, weight] : rows_of(conditions))
            add_scaled<context_width>(contexts[place], weights + position_layer.row(row), weight);
        apply_relu(contexts[place], context_width);
    }

    void run(const float* weights, std::size_t count) {
        apply_dense<context_layer>(weights, contexts, modulations, padded(count));
    }
};

/// The moves of one position.
struct MovePass {
    Rows<move_width> sums;
    Rows<move_width> modulated;
    Rows<first_layer.outputs> first;
    Rows<second_layer.outputs> second;
    std::vector<float> chances;

    void set(const float* weights, const Inputs& inputs) {
        chances.resize(inputs.moves.size());
        sums.reserve(padded(chances.size()));
        for (std::size_t move = 0; move < chances.size(); ++move)
            sum_rows<move_width>(sums[move], weights + move_layer.start, inputs.of_move(move));
    }

    void run(const float* weights, const float* modulation) {
        const int count = padded(chances.size());
        modulated.reserve(count);
        for (int move = 0; move < count; ++move) {
            for (int at = 0; at < move_width; at += lanes) {
                simd::store(modulated[move] + at, relu(load(sums[move] + at) * (1 + load(modulation + at)) +
                                                       load(modulation + move_width + at)));
            }
        }
        apply_dense<first_layer>(weights, modulated, first, count);
        apply_relu(first[0], count * first_layer.outputs);
        apply_dense<second_layer>(weights, first, second, count);
        apply_relu(second[0], count * second_layer.outputs);
        for (std::size_t move = 0; move < chances.size(); ++move) {
            Floats products{};
            for (int at = 0; at < second_layer.outputs; at += lanes)
                products += load(second[move] + at) * load(weights + logit_layer.start + at);
            chances[move] = 0;
            for (int lane = 0; lane < lanes; ++lane) chances[move] += products[lane];
        }
        softmax();
    }

private:
    void softmax() {
        // No chance is zero, so that each has a logarithm. The order also turns a NaN into the floor.
        constexpr float floor = -25;
        const float highest = std::ranges::max(chances);
        float total = 0;
        for (float& chance : chances) total += chance = std::exp(std::max(floor, chance - highest));
        for (float& chance : chances) chance /= total;
    }
};

}  // namespace ivory::human::IVORY_TIER
