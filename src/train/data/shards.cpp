#include "train/data/shards.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <set>

#include "platform/atomic_file.hpp"
#include "platform/checked_file.hpp"
#include "platform/error.hpp"

namespace ivory::train {
namespace {

/// `seen` holds the folders already listed, so that a circle of symbolic links ends.
void list_shard_files(const std::filesystem::path& folder, std::set<std::filesystem::path>& seen,
                      std::vector<std::filesystem::path>& files) {
    if (!seen.insert(std::filesystem::canonical(folder)).second) return;
    for (const auto& entry : std::filesystem::directory_iterator{folder}) {
        // Hidden files are other programs' notes, such as the ._ twins that macOS makes.
        const bool is_hidden = entry.path().filename().string().starts_with('.');
        if (entry.is_directory()) {
            list_shard_files(entry, seen, files);
        } else if (!is_hidden && !entry.exists()) {
            throw Error(fmt::format("{} is a link to nothing", entry.path().string()));
        } else if (!is_hidden && entry.path().extension() == shard_extension && entry.is_regular_file()) {
            files.push_back(entry);
        }
    }
}

std::vector<std::filesystem::path> shard_files_at(const std::filesystem::path& path) {
    if (std::filesystem::is_regular_file(path)) return {path};
    if (!std::filesystem::is_directory(path))
        throw Error(fmt::format("there is no file or folder {}", path.string()));
    std::vector<std::filesystem::path> files;
    std::set<std::filesystem::path> seen;
    list_shard_files(path, seen, files);
    std::sort(files.begin(), files.end());
    return files;
}

/// Without a note of its origin, a shard is judged by its first records: samples are all level draws.
Shard shard_at(const std::filesystem::path& file, std::uint64_t size) {
    if (const std::optional<Origin> origin = read_origin(file))
        return {file, size, origin->has_scores, origin->has_results};
    constexpr std::size_t records_to_judge = 16'384;
    const std::vector<Record> first = Shard{file, size}.read(0, records_to_judge);
    const bool has_results =
        std::ranges::any_of(first, [](const Record& record) { return record.outcome != Wdl::draw; });
    const bool has_scores = size == 0 || has_results || std::ranges::any_of(first, [](const Record& record) {
                                return record.score != 0;
                            });
    return {file, size, has_scores, has_results};
}

}  // namespace

std::vector<Shard> find_shards(std::span<const std::filesystem::path> paths) {
    std::vector<Shard> shards;
    std::set<std::filesystem::path> seen;
    for (const std::filesystem::path& path : paths) {
        bool has_records = false;
        for (const std::filesystem::path& file : shard_files_at(path)) {
            const std::uintmax_t bytes = std::filesystem::file_size(file);
            if (bytes % sizeof(Record) != 0) {
                throw Error(
                    fmt::format("{} is cut short or is not a shard: {} bytes are not whole records of {}",
                                file.string(), bytes, sizeof(Record)));
            }
            has_records = has_records || bytes != 0;
            if (seen.insert(std::filesystem::canonical(file)).second)
                shards.push_back(shard_at(file, bytes / sizeof(Record)));
        }
        if (!has_records) throw Error(fmt::format("{} holds no records", path.string()));
    }
    return shards;
}

std::vector<Shard> find_scored_shards(std::span<const std::filesystem::path> paths) {
    std::vector<Shard> shards = find_shards(paths);
    for (const Shard& shard : shards) {
        if (!shard.has_scores)
            throw Error(
                fmt::format("{} has no scores: relabel it with a teacher first", shard.file.string()));
    }
    return shards;
}

std::uint64_t total_size(std::span<const Shard> shards) {
    std::uint64_t total = 0;
    for (const Shard& shard : shards) total += shard.size;
    return total;
}

std::vector<Record> Shard::read(std::uint64_t first, std::size_t most) const {
    std::vector<Record> records(std::min<std::uint64_t>(most, size - first));
    std::ifstream stream{file, std::ios::binary};
    stream.seekg(static_cast<std::streamoff>(first * sizeof(Record)));
    stream.read(reinterpret_cast<char*>(records.data()),
                static_cast<std::streamsize>(records.size() * sizeof(Record)));
    if (!stream) throw Error(fmt::format("cannot read {}", file.string()));
    for (std::size_t place = 0; place < records.size(); ++place) {
        if (records[place].is_sound()) continue;
        throw Error(fmt::format("record {} of {} is damaged, or the file is not a shard", first + place + 1,
                                file.string()));
    }
    return records;
}

std::vector<Block> blocks_of(std::span<const Shard> shards) {
    std::vector<Block> blocks;
    for (const Shard& shard : shards) {
        for (std::uint64_t first = 0; first < shard.size; first += Block::capacity)
            blocks.push_back({&shard, first});
    }
    return blocks;
}

std::vector<Record> Block::read() const {
    std::vector<Record> records = shard->read(first, capacity);
    if (!shard->has_results) {
        for (Record& record : records) record.outcome = Wdl::unknown;
    }
    return records;
}

std::string shard_name(std::int64_t seed, std::uint64_t number) {
    return fmt::format("{}-{:06}{}", seed, number, shard_extension);
}

void write_shard(const std::filesystem::path& file, std::span<const Record> records,
                 const std::optional<Origin>& origin) {
    const std::string_view bytes = bytes_of(records);
    if (origin) write_origin(file, bytes, *origin);
    remove_drafts_of(file);
    write_atomically(file, bytes);
}

}  // namespace ivory::train
