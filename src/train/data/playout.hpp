#pragma once

// The work on many positions that is compiled for each tier: quick games, and static evaluations.

#include <cstdint>
#include <span>
#include <vector>

#include "eval/network.hpp"
#include "platform/tier.hpp"
#include "train/data/openings.hpp"
#include "train/data/record.hpp"

namespace ivory::train {

/// Exactly `count` unlabelled records from quick games, in which `network` picks the moves.
IVORY_IN_EACH_TIER(std::vector<Record> sample_walks(const eval::Network& network, const Starts& starts,
                                                    double walk_share, std::size_t count, std::uint64_t seed))

/// Gives each record the network's static evaluation. Throws Error if one cannot be played.
IVORY_IN_EACH_TIER(void evaluate_records(const eval::Network& network, std::span<Record> records))

}  // namespace ivory::train
