#pragma once

#include <cstdint>
#include <filesystem>
#include <iosfwd>
#include <memory>
#include <vector>

#include "eval/network_file.hpp"
#include "train/data/record.hpp"

namespace ivory::train {

struct SamplerSettings {
    std::filesystem::path network;              ///< It picks the moves; empty means the embedded one.
    std::vector<std::filesystem::path> starts;  ///< Files of FEN or EPD lines.
    int shard_size = 1 << 20;
};

/// Makes unlabelled shards. Any number of threads may use one.
class Sampler {
public:
    /// Throws Error if a file cannot be used.
    explicit Sampler(const SamplerSettings& settings);

    /// The same seed and number always give the same records.
    std::vector<Record> shard(std::int64_t seed, std::uint64_t number, std::size_t size) const;

private:
    std::shared_ptr<const eval::Network> network_;
    std::vector<Position> starts_;
};

struct SampleSettings {
    std::filesystem::path folder;
    SamplerSettings sampler;
    std::int64_t positions = 1'000'000;
    std::int64_t seed = 1;
    int threads = 1;
};

/// Writes the shards of this seed that the folder lacks. Throws Error.
void sample(const SampleSettings& settings, std::ostream& out);

}  // namespace ivory::train
