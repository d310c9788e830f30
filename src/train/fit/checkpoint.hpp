#pragma once

#include <cstdint>
#include <filesystem>

#include "train/fit/kernels.hpp"
#include "train/fit/shuffler.hpp"

namespace ivory::train {

/// All that a run of training needs to go on as if it had never stopped.
struct Checkpoint {
    std::uint64_t recipe = 0;  ///< A hash of the run's settings.
    std::int64_t step = 0;     ///< How many are done.
    Shuffler::Place place;
    Parameters parameters;
};

void save_checkpoint(const std::filesystem::path& file, const Checkpoint& checkpoint);

/// Throws Error with the file and the cause.
Checkpoint load_checkpoint(const std::filesystem::path& file);

}  // namespace ivory::train
