#pragma once

// A shard is a file of nothing but records.

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "train/data/origin.hpp"
#include "train/data/record.hpp"

namespace ivory::train {

inline constexpr std::string_view shard_extension = ".bin";

struct Shard {
    std::filesystem::path file;
    std::uint64_t size;  ///< In records.
    bool has_scores = true;
    bool has_results = true;

    /// Throws Error if the file cannot be read or a record is damaged.
    std::vector<Record> read(std::uint64_t first, std::size_t most) const;
};

/// The named files, and the shards within the named folders, each once and in a fixed order. Throws Error if
/// a path holds no records or a file is cut short.
std::vector<Shard> find_shards(std::span<const std::filesystem::path> paths);

/// The same, but it also throws Error if a shard has no scores.
std::vector<Shard> find_scored_shards(std::span<const std::filesystem::path> paths);

std::uint64_t total_size(std::span<const Shard> shards);

/// A run of a shard's records, short enough to read at once.
struct Block {
    static constexpr std::size_t capacity = 2048;

    const Shard* shard;
    std::uint64_t first;

    /// To learn from: a shard without results gives each record an unknown one.
    std::vector<Record> read() const;
};

/// They point into `shards`.
std::vector<Block> blocks_of(std::span<const Shard> shards);

/// Of the shard with this number, among those made from `seed`.
std::string shard_name(std::int64_t seed, std::uint64_t number);

/// The file appears whole or not at all, and never before its origin.
void write_shard(const std::filesystem::path& file, std::span<const Record> records,
                 const std::optional<Origin>& origin = {});

}  // namespace ivory::train
