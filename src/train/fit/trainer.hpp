#pragma once

#include <span>
#include <vector>

#include "train/fit/kernels.hpp"
#include "train/workers.hpp"

namespace ivory::train {

/// AdamW's decays. The stronger one keeps a king bucket's weights near the shared ones where it has little
/// data.
struct Decay {
    double of_weights = 0.01;
    double of_king_buckets = 0.1;
};

/// Shares the work of each batch among threads, by chunks or by slices. Their number does not change a
/// result.
class Trainer {
public:
    Trainer(Tier tier, const Architecture& architecture, Workers& workers, const Objective& objective);

    /// Takes the optimiser's step with this number, counted from 1. Returns the mean loss before it.
    double learn(Parameters& parameters, std::span<const Record> batch, std::int64_t step, double rate,
                 Decay decay);

    double mean_loss(const Model& model, std::span<const Record> records);

private:
    /// One thread's working memory for a slice.
    struct Scratch {
        LargeVector<PackedRow> weights;
        LargeVector<Row> gradient;
    };

    void split_into_chunks(const Model& model, std::span<const Record> batch);
    /// Goes forward through the network, and with `backward` back through the head. Returns the sum of the
    /// losses.
    double run_to_head(const Model& model, std::span<const Record> batch, bool backward);

    Kernels kernels_;
    Objective objective_;
    Workers& workers_;
    std::vector<Scratch> scratch_;
    std::vector<Record> sorted_;
    std::vector<Chunk> chunk_store_;
    std::span<Chunk> chunks_;
    std::vector<std::uint16_t> used_rows_;
};

}  // namespace ivory::train
