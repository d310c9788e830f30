#include "train/data/relabel.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "platform/error.hpp"
#include "train/data/shards.hpp"
#include "train/progress.hpp"
#include "train/workers.hpp"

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

/// Throws Error if the target holds other positions, which must be neither replaced nor taken for these.
bool is_written(const Part& part) {
    if (!std::filesystem::exists(part.target)) return false;
    const Shard written{part.target, std::filesystem::file_size(part.target) / sizeof(Record)};
    const auto same_board = [](const Record& one, const Record& other) {
        return one.board() == other.board();
    };
    if (written.size == part.size() &&
        std::ranges::equal(written.read(0, Block::capacity), part.shard->read(part.first, Block::capacity),
                           same_board))
        return true;
    throw Error(fmt::format("{} exists, and holds other positions than {}", part.target.string(),
                            part.shard->file.string()));
}

}  // namespace

void relabel(const RelabelSettings& settings, std::ostream& out) {
    const std::vector<Shard> shards = find_shards(settings.data);
    const Labeller labeller{settings.labeller, settings.threads};
    std::filesystem::create_directories(settings.output);
    std::vector<Part> parts = parts_of(shards, settings.output);
    std::erase_if(parts, is_written);
    std::uint64_t done = total_size(shards);
    for (const Part& part : parts) done -= part.size();

    SharedProgress progress{done, total_size(shards), out};
    Workers{settings.threads}.for_each(parts.size(), [&](std::size_t task, std::size_t thread) {
        const Part& part = parts[task];
        std::vector<Record> records = part.shard->read(part.first, max_part_size);
        try {
            labeller.label(records, thread);
        } catch (const Error& error) {
            throw Error(fmt::format("cannot relabel {}: {}", part.shard->file.string(), error.what()));
        }
        write_shard(part.target, records);
        progress.add(records.size());
    });
}

}  // namespace ivory::train
