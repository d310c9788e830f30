#pragma once

// The arithmetic of training, compiled for each tier. Trainer says in which order it runs.

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "platform/tier.hpp"
#include "train/data/record.hpp"
#include "train/fit/model.hpp"
#include "train/fit/objective.hpp"

namespace ivory::train {

/// A Row in half the space; see packed_rows.hpp.
struct alignas(64) PackedRow : std::array<std::uint32_t, slice_width / 2> {};

/// Lists of 16-bit numbers, end to end.
struct Lists {
    /// So many more numbers follow the last list, for a loop to look ahead.
    static constexpr std::size_t padding = 24;

    std::vector<std::uint16_t> numbers;
    std::vector<std::uint32_t> starts;  ///< One more than there are lists.

    std::size_t size() const { return starts.size() - 1; }
    std::span<const std::uint16_t> operator[](std::size_t list) const {
        return {numbers.data() + starts[list], numbers.data() + starts[list + 1]};
    }
};

/// So few records of a batch that one slice of their accumulators stays in the second-level cache. A record
/// has two accumulators: the mover's, then the opponent's.
struct Chunk {
    static constexpr std::size_t capacity = 2048;

    explicit Chunk(const Layout& layout)
        : activations(2 * capacity * layout.slices()),
          head_gradient(static_cast<std::size_t>(eval::output_buckets) * layout.rows_per_bucket()) {}

    PackedRow* activations_of(int slice) { return &activations[2 * capacity * slice]; }

    std::span<const Record> records;  ///< In order of their output bucket.
    Lists rows_by_accumulator;        ///< The rows of a slice that add up to each, the biases included.
    /// The same pairs the other way round: the rows in use, in order, and the accumulators that have each.
    std::vector<std::uint16_t> used_rows;
    Lists accumulators_by_row;
    /// The clipped accumulators, which the head's backward pass replaces with their gradients.
    LargeVector<PackedRow> activations;
    std::vector<Row> head_gradient;
    std::vector<float> logits = std::vector<float>(capacity);
};

/// One step of AdamW (Loshchilov and Hutter).
struct AdamStep {
    static constexpr float momentum_decay = 0.9F;
    static constexpr float variance_decay = 0.999F;
    static constexpr float epsilon = 1e-8F;

    float gradient_scale;         ///< Turns the sum over a batch into the mean.
    float rate;                   ///< With the moments' corrections for their zero start.
    float shrinkage;              ///< What weight decay multiplies each weight by.
    float king_bucket_shrinkage;  ///< Likewise for a king bucket's own part.
};

/// What the optimiser changes.
struct Parameters {
    Model weights;
    Model momentum{weights.architecture()};
    Model variance{weights.architecture()};
};

/// `used_rows` are those of all the chunks, in order. `scratch` and `gradient` have a row for each of a
/// slice.
struct Kernels {
    /// Fills the chunk's lists from its records, which must be sound.
    void (*find_features)(const Model& model, Chunk& chunk);
    void (*forward_slice)(const Model& model, int slice, std::span<const std::uint16_t> used_rows,
                          std::span<Chunk> chunks, std::span<PackedRow> scratch);
    /// Returns the sum of the chunk's losses. With `backward`, it also adds to the chunk's head_gradient.
    double (*run_head)(const Model& model, const Objective& objective, Chunk& chunk, bool backward);
    void (*backward_slice)(int slice, std::span<Chunk> chunks, std::span<Row> gradient);
    // These two step by the gradient, and clear it.
    void (*update_slice)(Parameters& parameters, int slice, std::span<const std::uint16_t> used_rows,
                         std::span<Row> gradient, const AdamStep& step);
    void (*update_head)(Parameters& parameters, std::span<Chunk> chunks, const AdamStep& step);
};

IVORY_IN_EACH_TIER(Kernels kernels())

inline Kernels kernels_for(Tier tier) { return IVORY_FOR_TIER(tier, kernels)(); }

}  // namespace ivory::train
