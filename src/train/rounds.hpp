#pragma once

#include <cstdint>
#include <filesystem>
#include <iosfwd>

#include "train/data/sample.hpp"
#include "train/data/teacher.hpp"
#include "train/fit/training_run.hpp"

namespace ivory::train {

struct RoundsSettings {
    std::filesystem::path folder;  ///< It holds the shards of one round at a time.
    SamplerSettings sampler;
    int shard_size = 1 << 20;
    TeacherSettings teacher;
    TrainingSettings training;
    std::int64_t disk_megabytes = 4096;  ///< For the shards, the checkpoint and the network.
};

/// Samples, labels and learns from as many positions as the disk budget holds, deletes them, and so on to the
/// end of one training run. No position is learnt twice. It goes on from its checkpoint. Throws Error.
void run_rounds(const RoundsSettings& settings, std::ostream& out);

}  // namespace ivory::train
