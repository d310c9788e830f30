#pragma once

// Positions that the search really evaluates, from the trees of short searches.

#include <cstdint>
#include <memory>
#include <vector>

#include "eval/network.hpp"
#include "train/data/openings.hpp"
#include "train/data/record.hpp"

namespace ivory::train {

struct TreeSettings {
    int nodes = 60;           ///< Of each search.
    int plies = 16;           ///< The most that a game goes on from its start.
    double kept_share = 0.1;  ///< Of the positions that a search evaluates.
    /// Of those, the share that stays if one side is far ahead. They cost as much as close ones, and teach
    /// less.
    double lopsided_share = 0.4;
};

/// Exactly `count` unlabelled records.
std::vector<Record> sample_trees(const std::shared_ptr<const eval::Network>& network, const Starts& starts,
                                 const TreeSettings& settings, std::size_t count, std::uint64_t seed);

}  // namespace ivory::train
