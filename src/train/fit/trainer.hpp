#pragma once

#include <barrier>
#include <functional>
#include <span>
#include <thread>
#include <vector>

#include "train/fit/kernels.hpp"

namespace ivory::train {

/// AdamW's decays. The stronger one keeps a zone's weights near the shared ones where it has little data.
struct Decay {
    double of_weights = 0.01;
    double of_zones = 0.1;
};

/// Shares the work of each batch among threads, the caller's included.
class Trainer {
public:
    Trainer(Tier tier, Shape shape, int threads, const Objective& objective);
    ~Trainer();
    Trainer(const Trainer&) = delete;
    Trainer& operator=(const Trainer&) = delete;

    /// Takes the optimiser's step with this number, counted from 1. Returns the mean loss before it.
    double learn(Parameters& parameters, std::span<const Record> batch, std::int64_t step, double rate,
                 Decay decay);

    double mean_loss(const Model& model, std::span<const Record> records);

private:
    double pass(const Model& model, std::span<const Record> records, bool with_gradient);
    void on_each_thread(std::function<void(std::size_t thread)> job);

    Kernels kernels_;
    Objective objective_;
    std::vector<Chunk> chunks_;
    std::vector<Model> gradients_;
    std::function<void(std::size_t)> job_;  ///< Empty tells the helpers to end.
    std::barrier<> barrier_;
    std::vector<std::thread> helpers_;
};

}  // namespace ivory::train
