#pragma once

#include <cstdint>
#include <filesystem>
#include <iosfwd>

#include "train/data/datagen_game.hpp"

namespace ivory::train {

struct LabelSettings {
    std::filesystem::path folder;
    TeacherSettings teacher;
    Pace pace;
    std::int64_t positions = 1'000'000;
    int shard_size = 65'536;  ///< At least, since a shard holds whole games.
    std::int64_t seed = 1;
    int threads = 1;
};

/// Writes the shards of this seed that the folder lacks. A shard appears whole or not at all, and its games
/// have a seed of their own, so a run that was killed loses only its unfinished shards. Throws Error.
void label(const LabelSettings& settings, std::ostream& out);

}  // namespace ivory::train
