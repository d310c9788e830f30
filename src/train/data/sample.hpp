#pragma once

#include <cstdint>
#include <filesystem>
#include <iosfwd>
#include <memory>
#include <string>
#include <vector>

#include "eval/network.hpp"
#include "train/data/openings.hpp"
#include "train/data/shard_jobs.hpp"
#include "train/data/trees.hpp"

namespace ivory::train {

struct SamplerSettings {
    std::filesystem::path network;  ///< It picks the moves; empty means the embedded one.
    StartSettings starts;
    double tree_share = 0.2;  ///< Of the positions. The rest come from quick games.
    double walk_share = 0.7;  ///< Of a quick game's plies, those from which a walk leaves for one record.
    TreeSettings trees;
};

/// Makes records without scores or results. Any number of threads may use one.
class Sampler {
public:
    /// Throws Error if a file cannot be used.
    explicit Sampler(const SamplerSettings& settings);

    /// The same seed always gives the same records.
    std::vector<Record> sample(std::size_t size, std::uint64_t seed) const;
    /// Its settings, as flags.
    std::string description() const;

private:
    SamplerSettings settings_;
    std::shared_ptr<const eval::Network> network_;
    Starts starts_;
};

struct SampleSettings {
    Series series;
    SamplerSettings sampler;
};

/// Fills the series with unlabelled positions. Throws Error.
void sample(const SampleSettings& settings, std::ostream& out);

}  // namespace ivory::train
