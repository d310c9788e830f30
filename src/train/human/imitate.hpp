#pragma once

// Trains the human model. Positions are described as they are needed, so memory holds little but the games.

#include <cstdint>
#include <filesystem>
#include <iosfwd>
#include <vector>

namespace ivory::train {

struct ImitateSettings {
    std::vector<std::filesystem::path> games;
    std::vector<std::filesystem::path> other_pool;  ///< Games whose ratings are on another scale.
    std::filesystem::path output;
    std::filesystem::path start;  ///< A model to go on from.
    bool refine = false;          ///< Go on from the embedded one.
    bool force = false;
    int default_rating = 0;
    double epochs = 1;
    double other_epochs = 1;
    double rate = 0;  ///< Zero for the usual one.
    std::uint64_t seed = 1;
};

void imitate(const ImitateSettings& settings, std::ostream& out);

}  // namespace ivory::train
