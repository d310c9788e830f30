#include "train/data/sample.hpp"

#include <algorithm>
#include <ostream>

#include "eval/embedded.hpp"
#include "formats/epd.hpp"
#include "train/data/playout.hpp"
#include "train/data/shards.hpp"
#include "train/progress.hpp"
#include "train/seeds.hpp"
#include "train/workers.hpp"

namespace ivory::train {

Sampler::Sampler(const SamplerSettings& settings) : network_(eval::open_network(settings.network)) {
    constexpr std::uint64_t max_mebibytes = 256;
    for (const std::filesystem::path& file : settings.starts) {
        formats::for_each_epd(file, max_mebibytes,
                              [this](const formats::EpdRecord& line) { starts_.push_back(line.position); });
    }
}

std::vector<Record> Sampler::shard(std::int64_t seed, std::uint64_t number, std::size_t size) const {
    return IVORY_FOR_TIER(best_tier(), sample_records)(*network_, starts_, size, seed_for(seed, number));
}

void sample(const SampleSettings& settings, std::ostream& out) {
    const Sampler sampler{settings.sampler};
    std::filesystem::create_directories(settings.folder);
    const auto file_of = [&](std::size_t number) {
        return shard_path(settings.folder, settings.seed, number);
    };

    // A shard that an earlier, shorter run left small stays as it is, and later ones make up for it.
    struct Missing {
        std::size_t number;
        std::size_t size;
    };
    std::vector<Missing> missing;
    std::uint64_t done = 0;
    std::int64_t wanted = settings.positions;
    for (std::size_t number = 0; wanted > 0; ++number) {
        std::size_t size = std::min<std::int64_t>(settings.sampler.shard_size, wanted);
        if (std::filesystem::exists(file_of(number))) {
            size = std::filesystem::file_size(file_of(number)) / sizeof(Record);
            done += size;
        } else {
            missing.push_back({number, size});
        }
        wanted -= static_cast<std::int64_t>(size);
    }

    SharedProgress progress{done, static_cast<std::uint64_t>(settings.positions), out};
    Workers{settings.threads}.for_each(missing.size(), [&](std::size_t task, std::size_t /*thread*/) {
        const auto [number, size] = missing[task];
        write_shard(file_of(number), sampler.shard(settings.seed, number, size));
        progress.add(size);
    });
}

}  // namespace ivory::train
