#pragma once

// The optimiser. A row that a batch does not use rests, moments and all, which spares most of the memory
// traffic of a step.

#include <bitset>
#include <cmath>
#include <utility>

#include "train/fit/packed_rows.hpp"

namespace ivory::train::IVORY_TIER {

/// The moments of an idle weight decay into subnormal numbers, which are very slow.
inline float flushed(float moment) { return std::abs(moment) < 1e-30F ? 0 : moment; }

inline void adam_step(Row& __restrict weights, Row& __restrict momentum, Row& __restrict variance,
                      const Row& gradient, AdamStep step) {
    for (int lane = 0; lane < slice_width; ++lane) {
        const float slope = step.gradient_scale * gradient.values[lane];
        const float mean = slope + AdamStep::momentum_decay * (momentum.values[lane] - slope);
        const float square =
            slope * slope + AdamStep::variance_decay * (variance.values[lane] - slope * slope);
        weights.values[lane] = step.shrinkage * weights.values[lane] -
                               step.rate * mean / (std::sqrt(square) + AdamStep::epsilon);
        momentum.values[lane] = flushed(mean);
        variance.values[lane] = flushed(square);
    }
}

/// Steps by `gradient` and clears it. The row plus `shared` then stays within `limit`.
inline void update_row(Parameters& parameters, std::size_t row, Row& gradient, const AdamStep& step,
                       const Row& shared, float limit) {
    Row& weights = parameters.weights.rows()[row];
    adam_step(weights, parameters.momentum.rows()[row], parameters.variance.rows()[row], gradient, step);
    unrolled<vectors_per_row>([&](std::size_t part) {
        const Vector rest = vectors(shared)[part];
        vectors(weights)[part] = clamped(vectors(weights)[part], -limit - rest, limit - rest);
        vectors(gradient)[part] = Vector{};
    });
}

inline void add_to(Row& total, const Row& row) {
    unrolled<vectors_per_row>([&](std::size_t part) { vectors(total)[part] += vectors(row)[part]; });
}

inline void update_slice(Parameters& parameters, int slice, std::span<const std::uint16_t> used_rows,
                         std::span<Row> gradient, const AdamStep& step) {
    const Layout& layout = parameters.weights.layout();
    const std::size_t start = layout.slice_start(slice);
    const auto limit_of = [&](int row) {
        return shape_of(layout.tensor_of(row), parameters.weights.architecture()).float_limit();
    };
    AdamStep own_step = step;
    own_step.shrinkage = step.king_bucket_shrinkage;

    const int first_shared_row = layout.bias_row() + 1;
    std::bitset<eval::piece_features_per_bucket> is_shared_row_used;
    for (std::size_t place = 0; place < used_rows.size(); ++place) {
        const std::size_t ahead = row_ahead(used_rows, place);
        for (const Model* model : {&parameters.weights, &parameters.momentum, &parameters.variance})
            prefetch_row(model->rows()[start + ahead]);
        prefetch_row(gradient[ahead]);
        const int row = used_rows[place];
        if (const std::optional<int> shared = layout.shared_row(row)) {
            is_shared_row_used.set(*shared - first_shared_row);
            add_to(gradient[*shared], gradient[row]);
            update_row(parameters, start + row, gradient[row], own_step,
                       parameters.weights.rows()[start + *shared], limit_of(row));
        } else {
            update_row(parameters, start + row, gradient[row], step, zero_row, limit_of(row));
        }
    }
    for (int row = first_shared_row; row < layout.rows_per_slice(); ++row) {
        if (is_shared_row_used[row - first_shared_row])
            update_row(parameters, start + row, gradient[row], step, zero_row, limit_of(row));
    }
}

inline void update_head(Parameters& parameters, std::span<Chunk> chunks, const AdamStep& step) {
    const Layout& layout = parameters.weights.layout();
    for (const Tensor tensor : eval::all_tensors) {
        const eval::TensorShape shape = shape_of(tensor, parameters.weights.architecture());
        if (!is_in_head(tensor) || shape.rows == 0) continue;
        for (int column = 0; column < shape.columns; column += slice_width) {
            const int row = layout.first_row(tensor) + column / slice_width;
            const std::size_t shared_row = layout.head_start(Layout::shared_bucket) + row;
            Row total;
            for (int bucket = 0; bucket < eval::output_buckets; ++bucket) {
                Row gradient;
                for (Chunk& chunk : chunks)
                    add_to(gradient,
                           std::exchange(chunk.head_gradient[bucket * layout.rows_per_bucket() + row], {}));
                add_to(total, gradient);
                update_row(parameters, layout.head_start(bucket) + row, gradient, step,
                           parameters.weights.rows()[shared_row], shape.float_limit());
            }
            update_row(parameters, shared_row, total, step, zero_row, shape.float_limit());
        }
    }
}

}  // namespace ivory::train::IVORY_TIER
