#include "train/data/relabel.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "platform/error.hpp"
#include "train/data/shard_jobs.hpp"
#include "train/data/shards.hpp"

namespace ivory::train {
namespace {

/// A larger shard is written in parts, which bounds the memory, and what a kill loses.
constexpr std::size_t max_part_size = 1 << 20;

struct Part {
    const Shard* shard;
    std::uint64_t first;
    std::filesystem::path target;

    std::uint64_t size() const { return std::min<std::uint64_t>(max_part_size, shard->size - first); }
};

std::vector<Part> parts_of(std::span<const Shard> shards, const std::filesystem::path& folder) {
    std::vector<Part> parts;
    std::map<std::filesystem::path, const Shard*> sources;
    for (const Shard& shard : shards) {
        if (std::filesystem::equivalent(std::filesystem::absolute(shard.file).parent_path(), folder))
            throw Error(fmt::format("the output folder holds {}, which is to be read", shard.file.string()));
        for (std::uint64_t first = 0; first < shard.size; first += max_part_size) {
            const std::string number = first == 0 ? "" : fmt::format("-part{}", first / max_part_size + 1);
            const std::filesystem::path target =
                folder / fmt::format("{}{}{}", shard.file.stem().string(), number, shard_extension);
            if (const auto [other, is_new] = sources.emplace(target, &shard); !is_new) {
                throw Error(fmt::format("{} and {} would both become {}: relabel them into different folders",
                                        other->second->file.string(), shard.file.string(), target.string()));
            }
            parts.push_back({&shard, first, target});
        }
    }
    return parts;
}

ShardJob job_for(const Part& part, const TeacherSettings& settings, const Teachers& teachers) {
    const Shard& shard = *part.shard;
    const Origin origin{
        .maker = fmt::format("relabel {} {}", fingerprint_of(shard.file), teachers.description()),
        .has_scores = shard.has_scores || settings.scores_every_record(),
        .has_results = shard.has_results};
    const auto rescore = [&shard, &teachers, first = part.first](std::size_t thread) {
        std::vector<Record> records = shard.read(first, max_part_size);
        try {
            teachers.score(records, thread);
        } catch (const Error& error) {
            throw Error(fmt::format("cannot relabel {}: {}", shard.file.string(), error.what()));
        }
        return records;
    };
    return {part.target, origin, part.size(), rescore};
}

}  // namespace

void relabel(const RelabelSettings& settings, std::ostream& out) {
    const std::vector<Shard> shards = find_shards(settings.data);
    const Teachers teachers{settings.teacher, settings.threads};
    std::filesystem::create_directories(settings.output);
    std::vector<ShardJob> jobs;
    for (const Part& part : parts_of(shards, settings.output))
        jobs.push_back(job_for(part, settings.teacher, teachers));
    run_jobs(jobs, settings.threads, out);
}

}  // namespace ivory::train
