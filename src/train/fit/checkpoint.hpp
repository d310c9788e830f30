#pragma once

#include <cstdint>
#include <filesystem>

#include "train/fit/kernels.hpp"
#include "train/fit/shuffler.hpp"

namespace ivory::train {

/// How far a run of training has come.
struct RunState {
    std::uint64_t recipe = 0;  ///< A hash of the run's settings.
    std::int64_t step = 0;     ///< How many are done.
    Shuffler::Place place;
    // Version 1 ends here, and leaves the rest zero.
    std::uint64_t origin = 0;   ///< A hash of the name of the file that the run started from.
    std::uint64_t sources = 0;  ///< A hash of the names, sizes and dates of that file and of the data.
    // The round that `rounds` is in: the numbers of its shards, and the step at which it began.
    std::uint64_t first_shard = 0;
    std::uint64_t end_shard = 0;
    std::int64_t first_step = 0;
};

/// All that a run of training needs to go on as if it had never stopped.
struct Checkpoint {
    RunState run;
    Parameters parameters;
};

std::uint64_t checkpoint_bytes(const Architecture& architecture);

void save_checkpoint(const std::filesystem::path& file, const Checkpoint& checkpoint);

/// Reads versions 1 and 2. Throws Error with the file and the cause.
Checkpoint load_checkpoint(const std::filesystem::path& file);

}  // namespace ivory::train
