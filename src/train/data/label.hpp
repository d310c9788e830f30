#pragma once

#include <iosfwd>

#include "train/data/datagen_game.hpp"
#include "train/data/shard_jobs.hpp"

namespace ivory::train {

struct LabelSettings {
    /// A shard holds whole games, so it may be a little larger than its size.
    Series series{.folder = {}, .shard_size = 65'536};
    AnalyserSettings analyser;
    Pace pace;
};

/// Fills the series from searched games, which give scores and results. Throws Error.
void label(const LabelSettings& settings, std::ostream& out);

}  // namespace ivory::train
