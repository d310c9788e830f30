#pragma once

// The arithmetic of training, compiled for each tier.

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "platform/tier.hpp"
#include "train/fit/model.hpp"
#include "train/fit/objective.hpp"

namespace ivory::train {

/// A Row in half the space; see packed_rows.hpp.
struct alignas(64) PackedRow : std::array<std::uint32_t, slice_width / 2> {};

/// The records that go through the network together, and one thread's working memory for them. Each record
/// has two views: the mover's and the opponent's.
struct Chunk {
    static constexpr std::size_t capacity = 2048;
    static constexpr std::size_t most_men = 32;

    struct Sample {
        alignas(64) std::array<float, 16> partial_sums;  ///< Of the output, one for each lane of a vector.
        Record record;
        int men;
        float logit;
    };

    struct View {
        std::array<std::uint16_t, most_men> input_slots;  ///< Counted within the zone.
        std::uint16_t sample;
        std::uint8_t zone;
        std::uint8_t men;
        std::uint8_t side;  ///< 0 for the mover.

        std::span<const std::uint16_t> inputs() const { return std::span{input_slots}.first(men); }
    };

    explicit Chunk(int width) : hidden(2 * capacity * width / slice_width) {}

    std::size_t size = 0;
    std::vector<Sample> samples = std::vector<Sample>(capacity);
    std::array<float, capacity> slopes{};  ///< Of each sample's loss, and apart so as to stay in the cache.
    /// In order of their king's zone, so that one zone's rows are in the cache at a time, and then of their
    /// number of men, which makes the lengths of the loops over them predictable.
    std::vector<View> views = std::vector<View>(2 * capacity);
    /// The same pairs the other way round: the views that have each input, input after input.
    std::vector<std::uint16_t> views_by_input = std::vector<std::uint16_t>(2 * capacity * most_men);
    /// The inputs that some view has, in order, and where each one's run in views_by_input ends.
    struct Run {
        std::uint32_t input;
        std::uint32_t end;
    };
    std::vector<Run> runs;
    /// [slice][view]: the clipped activations, which the backward pass replaces with their gradients.
    LargeVector<PackedRow> hidden;
    /// The weights of the slice and the zone in hand.
    std::vector<PackedRow> weights = std::vector<PackedRow>(eval::inputs_per_zone);
};

/// One step of AdamW (Loshchilov and Hutter).
struct AdamStep {
    static constexpr float momentum_decay = 0.9F;
    static constexpr float variance_decay = 0.999F;
    static constexpr float epsilon = 1e-8F;

    float gradient_scale;  ///< Turns the sum over a batch into the mean.
    float rate;            ///< With the moments' corrections for their zero start.
    float shrinkage;       ///< What weight decay multiplies each weight by.
    float zone_shrinkage;  ///< Likewise for what sets a zone's weight apart from the shared one.
};

/// What the optimiser changes.
struct Parameters {
    Model weights;
    Model momentum{weights.shape()};
    Model variance{weights.shape()};
};

struct Kernels {
    /// Takes up to Chunk::capacity sound records into `chunk`, and returns the sum of their losses.
    double (*forward)(const Model& model, const Objective& objective, std::span<const Record> records,
                      Chunk& chunk);
    /// Adds the gradient of that sum to `gradient`.
    void (*backward)(const Model& model, Chunk& chunk, Model& gradient);
    /// Steps by the sum of the gradients, and clears those. The calls with each `part` below `parts` together
    /// cover the model.
    void (*update)(Parameters& parameters, std::span<Model> gradients, const AdamStep& step, int part,
                   int parts);
};

IVORY_IN_EACH_TIER(Kernels kernels())

inline Kernels kernels_for(Tier tier) { return IVORY_FOR_TIER(tier, kernels)(); }

}  // namespace ivory::train
