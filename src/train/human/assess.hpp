#pragma once

// Measures the human model and the Elo dial against people's games.

#include <array>
#include <cstdint>
#include <filesystem>
#include <iosfwd>
#include <string>
#include <vector>

#include "human/layers.hpp"
#include "train/human/rated_games.hpp"

namespace ivory::train {

struct AssessSettings {
    std::vector<std::filesystem::path> games;
    std::filesystem::path model;  ///< Empty for the embedded one.
    std::string measure = "moves";
    bool held_out = false;  ///< Use only the games that training leaves out.
    int positions = 3000;   ///< In each band of ratings, for the errors.
    std::uint64_t judge_nodes = 6000;
    std::uint64_t seed = 1;
};

void assess(const AssessSettings& settings, std::ostream& out);

/// What each measure is given.
struct Assessment {
    const AssessSettings& settings;
    const human::Weights& model;
    std::vector<RatedGame> games;
    std::ostream& out;
};

/// Ratings from `low` up to, but not including, `high`.
struct Band {
    int low;
    int high;

    bool contains(int rating) const { return rating >= low && rating < high; }
    std::string name() const { return std::to_string(low) + "-" + std::to_string(high - 1); }
};

inline constexpr std::array bands{Band{800, 1100}, Band{1100, 1400}, Band{1400, 1700}, Band{1700, 2001}};

// dial_errors.cpp
void measure_errors(const Assessment& assessment);
void measure_care(const Assessment& assessment);

// pace_fit.cpp
void measure_pace(const Assessment& assessment);

}  // namespace ivory::train
