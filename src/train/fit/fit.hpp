#pragma once

#include <filesystem>
#include <iosfwd>
#include <vector>

#include "train/fit/training_run.hpp"

namespace ivory::train {

struct FitSettings {
    std::vector<std::filesystem::path> data;
    TrainingSettings training;
};

/// Trains, or goes on from the checkpoint, and writes the quantised network. Throws Error.
void fit(const FitSettings& settings, std::ostream& out);

}  // namespace ivory::train
