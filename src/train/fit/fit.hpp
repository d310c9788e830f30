#pragma once

#include <cstdint>
#include <filesystem>
#include <iosfwd>
#include <vector>

#include "platform/tier.hpp"
#include "train/fit/trainer.hpp"

namespace ivory::train {

struct FitSettings {
    std::vector<std::filesystem::path> data;
    std::vector<std::filesystem::path>
        validation;                    ///< If given, it is measured in place of the held-out games.
    std::filesystem::path output;      ///< The checkpoint is this with ".checkpoint" added.
    std::filesystem::path start_from;  ///< A checkpoint or network whose weights replace the random ones.
    Shape shape;
    std::int64_t positions = 100'000'000;  ///< How many to learn from, repeats included.
    int batch = 4096;
    double rate = 0.002;
    Decay decay;
    Objective objective;
    int hold_out = 200;
    std::int64_t seed = 1;
    std::int64_t checkpoint_every = 10'000'000;  ///< In positions.
    int memory_megabytes = 1024;
    int threads = 1;
    Tier tier = best_tier();
};

/// The learning rate's share of its peak at a step counted from 1: a short rise, then a line down to zero.
double rate_share(std::int64_t step, std::int64_t steps);

/// Trains, or goes on from the checkpoint, and writes the quantised network. Throws Error.
void fit(const FitSettings& settings, std::ostream& out);

}  // namespace ivory::train
