#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>

#include "eval/network.hpp"
#include "platform/large_memory.hpp"

namespace ivory::train {

using eval::Architecture;
using eval::Tensor;

/// The accumulator's weights are stored in slices of this many neurons. A slice's busy rows fit in the
/// second-level cache, and one row in the registers.
inline constexpr int slice_width = 64;

struct alignas(64) Row {
    std::array<float, slice_width> values{};

    bool operator==(const Row&) const = default;
};

/// Where a model keeps each tensor.
///
/// A weight that belongs to a king bucket or an output bucket is the sum of the bucket's own part and a part
/// that all buckets share (a factoriser). The shared part learns from every position.
class Layout {
public:
    /// The head's shared part is stored as one more output bucket.
    static constexpr int shared_bucket = eval::output_buckets;

    explicit Layout(const Architecture& architecture);

    int slices() const { return slices_; }

    // A slice has a row for each piece feature, each threat feature and the biases, then the shared rows.
    int first_threat_row() const { return first_threat_row_; }
    int bias_row() const { return bias_row_; }
    int rows_per_slice() const { return rows_per_slice_; }
    std::optional<int> shared_row(int row) const {
        if (row >= first_threat_row_ || rows_per_slice_ == bias_row_ + 1) return std::nullopt;
        return bias_row_ + 1 + row % eval::piece_features_per_bucket;
    }
    Tensor tensor_of(int row) const {
        if (row == bias_row_) return Tensor::accumulator_biases;
        return row >= first_threat_row_ && row < bias_row_ ? Tensor::threat_weights : Tensor::piece_weights;
    }

    /// Where a tensor starts: in a slice or, if it is of the head, in an output bucket.
    int first_row(Tensor tensor) const { return first_rows_[index(tensor)]; }
    int rows_per_bucket() const { return rows_per_bucket_; }

    // Counted over the whole model.
    std::size_t slice_start(int slice) const { return static_cast<std::size_t>(slice) * rows_per_slice_; }
    std::size_t head_start(int bucket) const {
        return slice_start(slices_) + static_cast<std::size_t>(bucket) * rows_per_bucket_;
    }
    std::size_t size() const { return head_start(shared_bucket + 1); }

    bool operator==(const Layout&) const = default;

private:
    int slices_;
    int first_threat_row_;
    int bias_row_;
    int rows_per_slice_;
    int rows_per_bucket_ = 0;
    std::array<int, eval::all_tensors.size()> first_rows_{};
};

/// A float for each of the network's parameters: the weights themselves, or a moment of their gradient.
class Model {
public:
    using Weights = std::function<float(Tensor tensor, int row, int column)>;

    /// All zero.
    explicit Model(const Architecture& architecture)
        : architecture_(architecture), layout_(architecture), rows_(layout_.size()) {}
    /// Each shared part is the mean of the weights that share it.
    Model(const Architecture& architecture, const Weights& weights);
    /// Undoes quantising, as far as rounding allows.
    explicit Model(const eval::Network& network);

    const Architecture& architecture() const { return architecture_; }
    const Layout& layout() const { return layout_; }
    std::span<Row> rows() { return rows_; }
    std::span<const Row> rows() const { return rows_; }

    float& own_part(Tensor tensor, int row, int column) { return at(own_row(tensor, row, column), column); }
    /// Null if the weight has none.
    float* shared_part(Tensor tensor, int row, int column);
    /// The sum of the parts, within the tensor's limit. Training and export both use this value.
    float weight(Tensor tensor, int row, int column) const;

    /// The contents of the quantised network's file. Throws Error if a weight is not a number.
    std::string to_network_file() const;

    bool operator==(const Model&) const = default;

private:
    float& at(std::size_t row, int column) { return rows_[row].values[column % slice_width]; }
    float at(std::size_t row, int column) const { return rows_[row].values[column % slice_width]; }
    std::size_t own_row(Tensor tensor, int row, int column) const;
    std::optional<std::size_t> shared_row(Tensor tensor, int row, int column) const;

    Architecture architecture_;
    Layout layout_;
    LargeVector<Row> rows_;
};

}  // namespace ivory::train
