#pragma once

// The one description of a network (an NNUE), which inference, the file format and the trainer all read:
//
//   feature set  ->  an accumulator for each side  ->  a head, chosen by the count of men

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <string_view>
#include <type_traits>

#include "eval/feature_set.hpp"

namespace ivory::eval {

enum class Head : std::uint8_t {
    screlu,   ///< The squares of the clipped accumulators go straight to the output.
    pairwise  ///< Each accumulator's clipped halves are multiplied, and go through two small hidden layers.
};

/// An accumulator's width is a multiple of this, so that every tier works in whole groups of registers.
inline constexpr int width_unit = 128;
inline constexpr int max_width = 2048;
/// The inference is also compiled with this width as a constant, which lets its loops unroll.
inline constexpr std::integral_constant<int, 512> shipped_width;

struct Architecture {
    int width = 256;
    int king_buckets = 1;
    bool has_threats = false;
    Head head = Head::screlu;

    constexpr int piece_features() const { return king_buckets * piece_features_per_bucket; }
    constexpr int threat_features() const { return has_threats ? threat_feature_count : 0; }

    bool operator==(const Architecture&) const = default;
};

/// Checks numbers from a file or a command line. Throws Error with the cause.
Architecture checked_architecture(std::uint64_t width, std::uint64_t king_buckets, std::uint64_t has_threats,
                                  std::uint64_t head);

inline constexpr int output_buckets = 8;
/// `men` counts both sides, kings too.
constexpr int output_bucket(int men) { return (men - 1) / 4; }

/// The output is the logit of the expected result. This is one logit as a Value.
inline constexpr int units_per_logit = 400;

// The pairwise head. Each neuron of layer 1 gives layer 2 two inputs: itself, clipped, and its square.
inline constexpr int l1_size = 16;
inline constexpr int l2_inputs = 2 * l1_size;
inline constexpr int l2_size = 32;
/// Layer 1's last neuron also skips to the output, unclipped and multiplied by this.
inline constexpr int skip_weight = 2;

/// Layer 1's inputs alternate between the mover's products and the opponent's.
constexpr int l1_input(int side, int product) { return 2 * product + side; }

/// A layer's weights are stored as a dot-product instruction takes them: `group` inputs, for each output.
constexpr int weight_place(int input, int output, int outputs, int group) {
    return (input / group * outputs + output) * group + input % group;
}
inline constexpr int l1_group = 4;
inline constexpr int l2_group = 2;

// Quantisation: the integer that stands for 1.0 in each kind of number.
inline constexpr int accumulator_one = 255;
inline constexpr int screlu_weight_one = 64;
/// A product is shifted down to 127 at most, so with these weights layer 1's sums count in 16,384ths.
inline constexpr int product_shift = 9;
inline constexpr int l1_weight_one = 129;
inline constexpr int l1_sum_one = 1 << 14;
inline constexpr int l2_input_one = 1 << 11;
inline constexpr int l2_weight_one = 1 << 10;
inline constexpr int l2_sum_one = l2_input_one * l2_weight_one;
inline constexpr int output_input_one = 1 << 12;
inline constexpr int output_weight_one = 1 << 9;

/// The arrays of a network, in the order of its file.
enum class Tensor : std::uint8_t {
    piece_weights,
    threat_weights,
    accumulator_biases,
    l1_weights,
    l1_biases,
    l2_weights,
    l2_biases,
    output_weights,
    output_biases,
};

inline constexpr std::array all_tensors{
    Tensor::piece_weights, Tensor::threat_weights, Tensor::accumulator_biases,
    Tensor::l1_weights,    Tensor::l1_biases,      Tensor::l2_weights,
    Tensor::l2_biases,     Tensor::output_weights, Tensor::output_biases};

constexpr int index(Tensor tensor) { return static_cast<int>(tensor); }
constexpr bool is_in_head(Tensor tensor) { return tensor >= Tensor::l1_weights; }

/// A row belongs to a feature or, in the head, to an output bucket. A tensor that is not used has no rows.
struct TensorShape {
    std::string_view name;
    int rows;
    int columns;
    int bytes;  ///< Of each number.
    int one;
    int limit;  ///< The trainer keeps each number within this, so that no sum overflows.

    constexpr std::size_t size() const { return static_cast<std::size_t>(rows) * columns; }
    constexpr float float_limit() const { return static_cast<float>(limit) / static_cast<float>(one); }
};

constexpr TensorShape shape_of(Tensor tensor, const Architecture& architecture) {
    constexpr int byte_limit = std::numeric_limits<std::int8_t>::max();
    constexpr int accumulator_limit = 506;
    const int width = architecture.width;
    const bool is_pairwise = architecture.head == Head::pairwise;
    const int hidden_rows = is_pairwise ? output_buckets : 0;
    const int output_one =
        is_pairwise ? output_input_one * output_weight_one : accumulator_one * screlu_weight_one;
    switch (tensor) {
        case Tensor::piece_weights:
            return {"input weights",  architecture.piece_features(), width, 2, accumulator_one,
                    accumulator_limit};
        case Tensor::threat_weights:
            return {"threat weights", architecture.threat_features(), width, 1, accumulator_one, byte_limit};
        case Tensor::accumulator_biases:
            return {"hidden biases", 1, width, 2, accumulator_one, accumulator_limit};
        case Tensor::l1_weights:
            return {"layer 1 weights", hidden_rows, width * l1_size, 1, l1_weight_one, byte_limit};
        case Tensor::l1_biases:
            return {"layer 1 biases", hidden_rows, l1_size, 4, l1_sum_one, 4 * l1_sum_one};
        case Tensor::l2_weights:
            return {"layer 2 weights", hidden_rows, l2_inputs * l2_size, 2, l2_weight_one, 4 * l2_weight_one};
        case Tensor::l2_biases:
            return {"layer 2 biases", hidden_rows, l2_size, 4, l2_sum_one, 4 * l2_sum_one};
        case Tensor::output_weights:
            // In the SCReLU head, an activation times a weight must fit in 16 bits.
            if (!is_pairwise)
                return {"output weights", output_buckets, 2 * width, 2, screlu_weight_one, byte_limit};
            return {"output weights", output_buckets, l2_size, 4, output_weight_one, 8 * output_weight_one};
        case Tensor::output_biases: break;
    }
    return {"output biases", output_buckets, 1, 4, output_one, 4 * output_one};
}

}  // namespace ivory::eval
