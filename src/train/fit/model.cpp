#include "train/fit/model.hpp"

#include <cmath>

#include "eval/network_file.hpp"
#include "platform/error.hpp"

namespace ivory::train {

Layout::Layout(const Architecture& architecture)
    : slices_(architecture.width / slice_width),
      first_threat_row_(architecture.piece_features()),
      bias_row_(first_threat_row_ + architecture.threat_features()),
      rows_per_slice_(bias_row_ + 1 + (architecture.king_buckets > 1 ? eval::piece_features_per_bucket : 0)),
      first_rows_{0, first_threat_row_, bias_row_} {
    for (const Tensor tensor : eval::all_tensors) {
        if (!is_in_head(tensor)) continue;
        const eval::TensorShape shape = shape_of(tensor, architecture);
        first_rows_[index(tensor)] = rows_per_bucket_;
        if (shape.rows != 0) rows_per_bucket_ += (shape.columns + slice_width - 1) / slice_width;
    }
}

Model::Model(const Architecture& architecture, const Weights& weights) : Model(architecture) {
    for (const Tensor tensor : eval::all_tensors) {
        const eval::TensorShape shape = shape_of(tensor, architecture);
        const auto sharers = static_cast<float>(is_in_head(tensor) ? shape.rows : architecture.king_buckets);
        for (int row = 0; row < shape.rows; ++row) {
            for (int column = 0; column < shape.columns; ++column) {
                const float weight = own_part(tensor, row, column) = weights(tensor, row, column);
                if (float* const shared = shared_part(tensor, row, column)) *shared += weight / sharers;
            }
        }
        for (int row = 0; row < shape.rows && shared_row(tensor, row, 0); ++row) {
            for (int column = 0; column < shape.columns; ++column)
                own_part(tensor, row, column) -= *shared_part(tensor, row, column);
        }
    }
}

Model::Model(const eval::Network& network)
    : Model(network.architecture(), [&](Tensor tensor, int row, int column) {
          return static_cast<float>(network.at(tensor, row, column)) /
                 static_cast<float>(shape_of(tensor, network.architecture()).one);
      }) {}

std::size_t Model::own_row(Tensor tensor, int row, int column) const {
    return layout_.first_row(tensor) + (is_in_head(tensor) ? layout_.head_start(row) + column / slice_width
                                                           : layout_.slice_start(column / slice_width) + row);
}

std::optional<std::size_t> Model::shared_row(Tensor tensor, int row, int column) const {
    if (is_in_head(tensor)) return own_row(tensor, Layout::shared_bucket, column);
    const std::optional<int> in_slice = layout_.shared_row(layout_.first_row(tensor) + row);
    if (!in_slice) return std::nullopt;
    return layout_.slice_start(column / slice_width) + *in_slice;
}

float* Model::shared_part(Tensor tensor, int row, int column) {
    const std::optional<std::size_t> shared = shared_row(tensor, row, column);
    return shared ? &at(*shared, column) : nullptr;
}

float Model::weight(Tensor tensor, int row, int column) const {
    const std::optional<std::size_t> shared = shared_row(tensor, row, column);
    const float limit = shape_of(tensor, architecture_).float_limit();
    return std::clamp(at(own_row(tensor, row, column), column) + (shared ? at(*shared, column) : 0), -limit,
                      limit);
}

std::string Model::to_network_file() const {
    return eval::to_bytes(architecture_, [this](Tensor tensor, int row, int column) {
        const float exact = weight(tensor, row, column);
        if (std::isnan(exact)) throw Error("the training has diverged: a weight is not a number");
        return static_cast<int>(std::lround(exact * static_cast<float>(shape_of(tensor, architecture_).one)));
    });
}

}  // namespace ivory::train
