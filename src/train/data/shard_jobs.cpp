#include "train/data/shard_jobs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>
#include <ostream>

#include "platform/error.hpp"
#include "train/data/shards.hpp"
#include "train/progress.hpp"
#include "train/seeds.hpp"

namespace ivory::train {

bool ShardJob::is_done() const {
    if (!std::filesystem::exists(file)) return false;
    const std::optional<Origin> found = read_origin(file);
    if (found && found->maker == origin.maker) return true;
    throw Error(fmt::format("{} exists, and was made by {}, not by `{}`: choose another folder",
                            file.string(), found ? fmt::format("`{}`", found->maker) : "an unknown command",
                            origin.maker));
}

std::uint64_t positions_done(std::span<const ShardJob> jobs) {
    std::uint64_t done = 0;
    for (const ShardJob& job : jobs) done += job.is_done() ? job.size : 0;
    return done;
}

void run_jobs(std::span<const ShardJob> jobs, Workers& workers,
              const std::function<void(std::uint64_t)>& report) {
    std::uint64_t done = positions_done(jobs);
    std::mutex mutex;
    workers.for_each(jobs.size(), [&](std::size_t number, std::size_t thread) {
        const ShardJob& job = jobs[number];
        if (job.is_done()) return;
        write_shard(job.file, job.make(thread), job.origin);
        const std::scoped_lock lock{mutex};
        report(done += job.size);
    });
}

void run_jobs(std::span<const ShardJob> jobs, int threads, std::ostream& out) {
    std::uint64_t total = 0;
    for (const ShardJob& job : jobs) total += job.size;
    const std::uint64_t first = positions_done(jobs);
    const Progress progress{first, total};
    if (first != 0) out << "resuming at " << progress.describe(first) << std::endl;
    Workers workers{threads};
    run_jobs(jobs, workers, [&](std::uint64_t done) { out << progress.describe(done) << std::endl; });
}

void fill_series(const Series& series, const Origin& origin, const RecordSource& source, std::ostream& out) {
    constexpr std::int64_t max_shards = 1'000'000;
    if (series.positions / series.shard_size > max_shards)
        throw Error(fmt::format("that would be over {} shards: raise --shard-size", max_shards));
    std::filesystem::create_directories(series.folder);
    std::vector<ShardJob> jobs;
    for (std::int64_t wanted = series.positions; wanted > 0;
         wanted -= static_cast<std::int64_t>(jobs.back().size)) {
        const std::filesystem::path file = series.folder / shard_name(series.seed, jobs.size());
        // A shard that an earlier, shorter run left small stays as it is, and later ones make up for it.
        const std::size_t size = std::filesystem::exists(file)
                                     ? std::filesystem::file_size(file) / sizeof(Record)
                                     : std::min<std::int64_t>(series.shard_size, wanted);
        const std::uint64_t seed = seed_for(series.seed, jobs.size());
        jobs.push_back({file, origin, size,
                        [&source, size, seed](std::size_t thread) { return source(size, seed, thread); }});
    }
    run_jobs(jobs, series.threads, out);
}

}  // namespace ivory::train
