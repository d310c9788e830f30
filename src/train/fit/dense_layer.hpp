#pragma once

// The head's weights as the trainer works with them: one output bucket's, in floats, with their gradient.

#include <algorithm>
#include <vector>

#include "train/fit/packed_rows.hpp"

namespace ivory::train::IVORY_TIER {

/// Zeroed and aligned for vectors.
class Floats {
public:
    explicit Floats(int count) : rows_((count + slice_width - 1) / slice_width) {}

    float* data() { return reinterpret_cast<float*>(rows_.data()); }
    float& operator[](int place) { return data()[place]; }
    Vector& vector_at(int place) { return *reinterpret_cast<Vector*>(data() + place); }

private:
    std::vector<Row> rows_;
};

/// One output bucket of a model, and where its gradient goes.
struct Bucket {
    const Model& model;
    int number;
    Row* gradient;
};

/// A bucket's row of a tensor, in the order that `columns` gives.
class HeadWeights {
public:
    HeadWeights(const Bucket& bucket, Tensor tensor, std::vector<int> columns = {})
        : size_(shape_of(tensor, bucket.model.architecture()).columns),
          columns_(std::move(columns)),
          target_(bucket.gradient + bucket.model.layout().first_row(tensor)),
          values(size_),
          gradient(size_) {
        for (int place = 0; place < size_; ++place)
            values[place] = bucket.model.weight(tensor, bucket.number, column(place));
    }

    void hand_in_gradient() {
        for (int place = 0; place < size_; ++place)
            target_[column(place) / slice_width].values[column(place) % slice_width] += gradient[place];
    }

private:
    int column(int place) const { return columns_.empty() ? place : columns_[place]; }

    int size_;
    std::vector<int> columns_;
    Row* target_;

public:
    Floats values;
    Floats gradient;
};

struct Matrix {
    float* numbers;
    std::ptrdiff_t row_step;
    std::ptrdiff_t column_step = 1;

    float& operator()(int row, int column) const { return numbers[row * row_step + column * column_step]; }
    Vector& vector_at(int row, int column) const {
        return *reinterpret_cast<Vector*>(numbers + row * row_step + column);
    }
    Matrix transposed() const { return {numbers, column_step, row_step}; }
};

/// result = start + left * right. `rows` is a multiple of 8, and `columns` of 16.
[[gnu::always_inline]] inline void multiply_add(Matrix result, Matrix start, Matrix left, Matrix right,
                                                int rows, int inner, int columns) {
    constexpr int block = 8;
    for (int first = 0; first < rows; first += block) {
        for (int column = 0; column < columns; column += lanes) {
            Vector sums[block];
            unrolled<block>([&](int row) { sums[row] = start.vector_at(first + row, column); });
            for (int term = 0; term < inner; ++term) {
                const Vector factors = right.vector_at(term, column);
                unrolled<block>([&](int row) { sums[row] += left(first + row, term) * factors; });
            }
            unrolled<block>([&](int row) { result.vector_at(first + row, column) = sums[row]; });
        }
    }
}

/// The head takes this many records through its layers together.
inline constexpr int tile_size = 16;

/// A fully connected layer, and a tile's numbers on either side of it. The file interleaves the two halves
/// of its inputs.
template <int output_count>
class DenseLayer {
public:
    DenseLayer(const Bucket& bucket, Tensor weights, Tensor biases, int input_count, int group)
        : input_count_(input_count),
          weights_(bucket, weights, columns_of(input_count, group)),
          biases_(bucket, biases) {
        for (int input = 0; input < input_count; ++input) {
            for (int output = 0; output < output_count; ++output)
                transposed_[output * input_count + input] = weights_.values[input * output_count + output];
        }
    }

    Matrix inputs() { return {inputs_.data(), input_count_}; }
    Matrix outputs() { return {outputs_.data(), output_count}; }

    void forward() {
        multiply_add(outputs(), {biases_.values.data(), 0}, inputs(), {weights_.values.data(), output_count},
                     tile_size, input_count_, output_count);
    }

    /// The outputs must have been replaced by their gradients. The inputs are replaced by theirs.
    void backward() {
        const Matrix gradient{weights_.gradient.data(), output_count};
        multiply_add(gradient, gradient, inputs().transposed(), outputs(), input_count_, tile_size,
                     output_count);
        multiply_add(inputs(), {zeros_.data(), 0}, outputs(), {transposed_.data(), input_count_}, tile_size,
                     output_count, input_count_);
        for (int record = 0; record < tile_size; ++record) {
            for (int output = 0; output < output_count; output += lanes)
                biases_.gradient.vector_at(output) += outputs().vector_at(record, output);
        }
    }

    void hand_in_gradient() {
        weights_.hand_in_gradient();
        biases_.hand_in_gradient();
    }

private:
    static std::vector<int> columns_of(int input_count, int group) {
        std::vector<int> columns;
        for (int input = 0; input < input_count; ++input) {
            const int interleaved = eval::l1_input(input / (input_count / 2), input % (input_count / 2));
            for (int output = 0; output < output_count; ++output)
                columns.push_back(eval::weight_place(interleaved, output, output_count, group));
        }
        return columns;
    }

    int input_count_;
    HeadWeights weights_;
    HeadWeights biases_;
    Floats transposed_{input_count_ * output_count};
    Floats zeros_{input_count_};
    Floats inputs_{tile_size * input_count_};
    Floats outputs_{tile_size * output_count};
};

}  // namespace ivory::train::IVORY_TIER
