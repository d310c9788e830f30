#pragma once

// The heads of eval/head.hpp in floats, forward and backward, a tile of records at a time.

#include <algorithm>
#include <array>

#include "train/fit/dense_layer.hpp"

namespace ivory::train::IVORY_TIER {

/// Up to tile_size neighbouring records of a chunk.
struct Tile {
    Chunk& chunk;
    std::size_t first;
    int size;

    Packed& activations(int record, int side, int neuron) const {
        PackedRow& row = chunk.activations_of(neuron / slice_width)[2 * (first + record) + side];
        return pairs(row)[neuron % slice_width / (2 * lanes)];
    }

    /// Calls `visit(record, side, neuron)` for each Packed of the first `neurons`, in the order of memory.
    template <typename Visitor>
    [[gnu::always_inline]] void for_each_pair(int neurons, Visitor visit) const {
        for (int start = 0; start < neurons; start += slice_width) {
            for (int accumulator = 0; accumulator < 2 * size; ++accumulator) {
                unrolled<pairs_per_row>(
                    [&](int pair) { visit(accumulator / 2, accumulator % 2, start + pair * 2 * lanes); });
            }
        }
    }
};

using TileFloats = std::array<float, tile_size>;

inline float sum_of(Vector numbers) {
    float total = 0;
    for (int lane = 0; lane < lanes; ++lane) total += numbers[lane];
    return total;
}

/// No gradient passes a neuron that was clipped.
inline Vector unless_clipped(Vector activations, Vector slopes) {
    return activations * (1 - activations) > 0 ? slopes : Vector{};
}

class ScreluHead {
public:
    explicit ScreluHead(const Bucket& bucket)
        : width_(bucket.model.architecture().width),
          weights_(bucket, Tensor::output_weights),
          bias_(bucket, Tensor::output_biases) {}

    TileFloats forward(const Tile& tile) {
        Vector sums[tile_size]{};
        tile.for_each_pair(width_, [&](int record, int side, int neuron) {
            const auto [low, high] = unpack_activations(tile.activations(record, side, neuron));
            const int place = side * width_ + neuron;
            sums[record] += low * low * weights_.values.vector_at(place) +
                            high * high * weights_.values.vector_at(place + lanes);
        });
        TileFloats logits{};
        for (int record = 0; record < tile.size; ++record)
            logits[record] = sum_of(sums[record]) + bias_.values[0];
        return logits;
    }

    void backward(const Tile& tile, const TileFloats& slopes) {
        for (const float slope : slopes) bias_.gradient[0] += slope;
        tile.for_each_pair(width_, [&](int record, int side, int neuron) {
            const auto gradient_of = [&](Vector active, int place) {
                weights_.gradient.vector_at(place) += slopes[record] * active * active;
                return unless_clipped(active, 2 * slopes[record] * active * weights_.values.vector_at(place));
            };
            Packed& packed = tile.activations(record, side, neuron);
            const auto [low, high] = unpack_activations(packed);
            const int place = side * width_ + neuron;
            packed = pack_gradients({gradient_of(low, place), gradient_of(high, place + lanes)});
        });
    }

    void hand_in_gradient() {
        weights_.hand_in_gradient();
        bias_.hand_in_gradient();
    }

private:
    int width_;
    HeadWeights weights_;
    HeadWeights bias_;
};

class PairwiseHead {
public:
    explicit PairwiseHead(const Bucket& bucket)
        : half_(bucket.model.architecture().width / 2),
          l1_(bucket, Tensor::l1_weights, Tensor::l1_biases, 2 * half_, eval::l1_group),
          l2_(bucket, Tensor::l2_weights, Tensor::l2_biases, eval::l2_inputs, eval::l2_group),
          weights_(bucket, Tensor::output_weights),
          bias_(bucket, Tensor::output_biases) {}

    TileFloats forward(const Tile& tile) {
        const Matrix products = l1_.inputs();
        tile.for_each_pair(half_, [&](int record, int side, int neuron) {
            const Pair left = unpack_activations(tile.activations(record, side, neuron));
            const Pair right = unpack_activations(tile.activations(record, side, half_ + neuron));
            products.vector_at(record, side * half_ + neuron) = left.low * right.low;
            products.vector_at(record, side * half_ + neuron + lanes) = left.high * right.high;
        });
        l1_.forward();
        for (int record = 0; record < tile_size; ++record) {
            for (int neuron = 0; neuron < eval::l1_size; neuron += lanes) {
                const Vector sums = clamped(l1_.outputs().vector_at(record, neuron), -1, 1);
                l2_.inputs().vector_at(record, neuron) = clamped(sums, 0, 1);
                l2_.inputs().vector_at(record, eval::l1_size + neuron) = sums * sums;
            }
        }
        l2_.forward();
        TileFloats logits{};
        for (int record = 0; record < tile.size; ++record) {
            Vector sums{};
            for (int neuron = 0; neuron < eval::l2_size; neuron += lanes)
                sums += clamped(l2_.outputs().vector_at(record, neuron), 0, 1) *
                        weights_.values.vector_at(neuron);
            logits[record] =
                sum_of(sums) + bias_.values[0] + eval::skip_weight * l1_.outputs()(record, skipping_neuron);
        }
        return logits;
    }

    /// The slopes beyond the tile's size are zero, so whatever those rows hold adds nothing.
    void backward(const Tile& tile, const TileFloats& slopes) {
        for (int record = 0; record < tile_size; ++record) {
            bias_.gradient[0] += slopes[record];
            for (int neuron = 0; neuron < eval::l2_size; neuron += lanes) {
                Vector& sums = l2_.outputs().vector_at(record, neuron);
                weights_.gradient.vector_at(neuron) += slopes[record] * clamped(sums, 0, 1);
                sums = unless_clipped(sums, slopes[record] * weights_.values.vector_at(neuron));
            }
        }
        l2_.backward();
        for (int record = 0; record < tile_size; ++record) {
            for (int neuron = 0; neuron < eval::l1_size; neuron += lanes) {
                Vector& sums = l1_.outputs().vector_at(record, neuron);
                const Vector of_square = 2 * sums * l2_.inputs().vector_at(record, eval::l1_size + neuron);
                sums = unless_clipped(sums, l2_.inputs().vector_at(record, neuron)) +
                       (sums * sums < 1 ? of_square : Vector{});
            }
            l1_.outputs()(record, skipping_neuron) += eval::skip_weight * slopes[record];
        }
        l1_.backward();
        const Matrix of_products = l1_.inputs();
        tile.for_each_pair(half_, [&](int record, int side, int neuron) {
            const Vector low = of_products.vector_at(record, side * half_ + neuron);
            const Vector high = of_products.vector_at(record, side * half_ + neuron + lanes);
            const auto gradient_of = [&](Pair own, Pair other) {
                return pack_gradients(
                    {unless_clipped(own.low, low * other.low), unless_clipped(own.high, high * other.high)});
            };
            Packed& packed_left = tile.activations(record, side, neuron);
            Packed& packed_right = tile.activations(record, side, half_ + neuron);
            const Pair left = unpack_activations(packed_left);
            const Pair right = unpack_activations(packed_right);
            packed_left = gradient_of(left, right);
            packed_right = gradient_of(right, left);
        });
    }

    void hand_in_gradient() {
        l1_.hand_in_gradient();
        l2_.hand_in_gradient();
        weights_.hand_in_gradient();
        bias_.hand_in_gradient();
    }

private:
    static constexpr int skipping_neuron = eval::l1_size - 1;

    int half_;
    DenseLayer<eval::l1_size> l1_;
    DenseLayer<eval::l2_size> l2_;
    HeadWeights weights_;
    HeadWeights bias_;
};

template <typename Head>
double run_buckets(const Model& model, const Objective& objective, Chunk& chunk, bool backward) {
    const auto bucket_of = [&](std::size_t place) { return eval::output_bucket(chunk.records[place].men()); };
    double total = 0;
    for (std::size_t first = 0; first < chunk.records.size();) {
        const int bucket = bucket_of(first);
        std::size_t end = first;
        while (end < chunk.records.size() && bucket_of(end) == bucket) ++end;

        Head head{Bucket{model, bucket, &chunk.head_gradient[bucket * model.layout().rows_per_bucket()]}};
        while (first < end) {
            const Tile tile{chunk, first, static_cast<int>(std::min<std::size_t>(tile_size, end - first))};
            const TileFloats logits = head.forward(tile);
            TileFloats slopes{};
            for (int record = 0; record < tile.size; ++record, ++first) {
                const Objective::Loss loss = objective.of(logits[record], chunk.records[first]);
                chunk.logits[first] = logits[record];
                slopes[record] = loss.slope;
                total += loss.value;
            }
            if (backward) head.backward(tile, slopes);
        }
        if (backward) head.hand_in_gradient();
    }
    return total;
}

inline double run_head(const Model& model, const Objective& objective, Chunk& chunk, bool backward) {
    return model.architecture().head == eval::Head::pairwise
               ? run_buckets<PairwiseHead>(model, objective, chunk, backward)
               : run_buckets<ScreluHead>(model, objective, chunk, backward);
}

}  // namespace ivory::train::IVORY_TIER
