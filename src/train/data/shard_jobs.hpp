#pragma once

// The one way in which commands make shards, and go on after a kill: they list a job for each shard, and
// run those whose shard is missing.

#include <cstdint>
#include <filesystem>
#include <functional>
#include <iosfwd>
#include <span>
#include <vector>

#include "train/data/origin.hpp"
#include "train/data/record.hpp"
#include "train/workers.hpp"

namespace ivory::train {

struct ShardJob {
    std::filesystem::path file;
    Origin origin;
    std::size_t size;
    std::function<std::vector<Record>(std::size_t thread)> make;

    /// Throws Error if something else made the file, which must be neither replaced nor taken for this.
    bool is_done() const;
};

/// Runs the jobs that are not done. `report` is called after each, by one thread at a time, with the
/// positions that all the finished jobs hold.
void run_jobs(std::span<const ShardJob> jobs, Workers& workers,
              const std::function<void(std::uint64_t)>& report);

/// The same, with a line of progress for each job.
void run_jobs(std::span<const ShardJob> jobs, int threads, std::ostream& out);

std::uint64_t positions_done(std::span<const ShardJob> jobs);

/// The shards SEED-0, SEED-1 and so on of one folder.
struct Series {
    std::filesystem::path folder;
    std::int64_t positions = 1'000'000;
    std::int64_t seed = 1;
    int shard_size = 1 << 20;
    int threads = 1;
};

/// Makes at least `size` records, which depend on the seed alone.
using RecordSource =
    std::function<std::vector<Record>(std::size_t size, std::uint64_t seed, std::size_t thread)>;

/// Makes the shards that the series lacks. Throws Error.
void fill_series(const Series& series, const Origin& origin, const RecordSource& source, std::ostream& out);

}  // namespace ivory::train
