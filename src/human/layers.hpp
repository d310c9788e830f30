#pragma once

// The model's shape. The position's rows are summed into a context. Each move's rows are summed too, then
// scaled and shifted by that context, and two dense layers turn the result into the move's logit.

#include "human/inputs.hpp"
#include "platform/large_memory.hpp"

namespace ivory::human {

/// A matrix within the weights, with a row for each input. A dense layer's biases are one row more.
struct Layer {
    int start;
    int inputs;
    int outputs;

    constexpr int row(int input) const { return start + input * outputs; }
    constexpr int biases() const { return row(inputs); }
    constexpr int end() const { return row(inputs + 1); }
};

inline constexpr int context_width = 192;
inline constexpr int move_width = 128;

inline constexpr Layer position_layer{0, position_rows::count, context_width};
inline constexpr Layer move_layer{position_layer.end(), move_rows::count, move_width};
/// Its outputs are the scales, then the shifts.
inline constexpr Layer context_layer{move_layer.end(), context_width, 2 * move_width};
inline constexpr Layer first_layer{context_layer.end(), move_width, 64};
inline constexpr Layer second_layer{first_layer.end(), first_layer.outputs, 32};
/// One row of weights, and no bias, which would cancel between the moves.
inline constexpr Layer logit_layer{second_layer.end(), 0, second_layer.outputs};
inline constexpr int weight_count = logit_layer.end();

using Weights = LargeVector<float>;

}  // namespace ivory::human
