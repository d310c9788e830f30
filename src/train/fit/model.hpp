#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "eval/network.hpp"
#include "platform/large_memory.hpp"
#include "train/data/record.hpp"

namespace ivory::train {

/// The hidden layer is stored in slices of this many neurons. A slice's weights fit in the second-level
/// cache, and one of its rows in the registers.
inline constexpr int slice_width = 64;

struct alignas(64) Row {
    std::array<float, slice_width> values{};

    bool operator==(const Row&) const = default;
};

// The rows of a slice: one for each input, the biases, then the output weights. With several king zones, the
// inputs of each follow, and the first rows are the part that they share, which learns from every position.
inline constexpr int bias_row = eval::inputs_per_zone;
/// A bucket's output weights are its own plus these, which learn from the positions of every bucket.
inline constexpr int shared_bucket = eval::bucket_count;
/// `side` is 0 for the mover and 1 for the opponent.
constexpr int output_row(int bucket, int side) { return bias_row + 1 + 2 * bucket + side; }
inline constexpr int common_rows = output_row(shared_bucket + 1, 0);

/// Output weights must stay within this to be quantised. For input weights it rules out overflow.
inline constexpr float largest_weight = float{eval::largest_output_weight} / eval::output_one;

struct Shape {
    int width = 256;
    int zones = 1;

    constexpr int slice_count() const { return width / slice_width; }
    constexpr int inputs() const { return zones * eval::inputs_per_zone; }
    constexpr int input_row(int input) const { return zones == 1 ? input : common_rows + input; }
    constexpr int rows_per_slice() const { return zones == 1 ? common_rows : common_rows + inputs(); }

    bool operator==(const Shape&) const = default;
};

/// How the mover, then the opponent, sees a record.
inline std::array<eval::View, 2> views_of(const Record& record, int zones) {
    return {eval::View{Colour::white, Square::from_index(record.king), zones},
            eval::View{Colour::black, Square::from_index(record.opponent_king ^ 56), zones}};
}

/// A float for each of the network's parameters: the weights themselves, or a gradient or a moment.
class Model {
public:
    /// All zero. The shape must be valid.
    explicit Model(Shape shape) : shape_(shape), rows_(shape.slice_count() * shape.rows_per_slice() + 1) {}
    static Model random(Shape shape, std::uint64_t seed);
    /// Undoes quantising, as far as rounding allows.
    static Model of(const eval::Network& network);

    Shape shape() const { return shape_; }
    int slice_count() const { return shape_.slice_count(); }
    int width() const { return shape_.width; }

    std::span<Row> rows() { return rows_; }
    std::span<const Row> rows() const { return rows_; }
    Row* slice(std::size_t number) { return &rows_[number * shape_.rows_per_slice()]; }
    const Row* slice(std::size_t number) const { return &rows_[number * shape_.rows_per_slice()]; }
    float& at(int row, int neuron) { return slice(neuron / slice_width)[row].values[neuron % slice_width]; }
    float at(int row, int neuron) const {
        return slice(neuron / slice_width)[row].values[neuron % slice_width];
    }
    float& output_bias(int bucket) { return rows_.back().values[bucket]; }
    float output_bias(int bucket) const { return rows_.back().values[bucket]; }
    float output_weight(int bucket, int side, int neuron) const {
        return at(output_row(bucket, side), neuron) + at(output_row(shared_bucket, side), neuron);
    }

    /// Keeps each bucket's own plus shared output weights within largest_weight.
    void clip_output_weights();
    /// Takes over a model that is no larger, and silences the other neurons, so that the outputs are equal.
    void adopt(const Model& earlier);

    /// The contents of the quantised network's file. Throws Error if a weight is not a number.
    std::string to_network_file() const;

    bool operator==(const Model&) const = default;

private:
    Shape shape_;
    LargeVector<Row> rows_;
};

}  // namespace ivory::train
