#pragma once

// A shard is a file of nothing but records.

#include <cstdint>
#include <filesystem>
#include <span>
#include <string_view>
#include <vector>

#include "train/data/record.hpp"

namespace ivory::train {

inline constexpr std::string_view shard_extension = ".bin";

struct Shard {
    std::filesystem::path file;
    std::uint64_t size;  ///< In records.

    /// Throws Error if the file cannot be read or a record is damaged.
    std::vector<Record> read(std::uint64_t first, std::size_t most) const;
};

/// The named files, and the shards within the named folders, each once and in a fixed order. Throws Error if
/// a path holds no records or a file is cut short.
std::vector<Shard> find_shards(std::span<const std::filesystem::path> paths);

std::uint64_t total_size(std::span<const Shard> shards);

/// A run of a shard's records, short enough to read at once.
struct Block {
    static constexpr std::size_t capacity = 2048;

    const Shard* shard;
    std::uint64_t first;

    std::vector<Record> read() const { return shard->read(first, capacity); }
};

/// They point into `shards`.
std::vector<Block> blocks_of(std::span<const Shard> shards);

/// Where the shard with this number goes, of those made from `seed`.
std::filesystem::path shard_path(const std::filesystem::path& folder, std::int64_t seed,
                                 std::uint64_t number);

/// The file appears whole or not at all.
void write_shard(const std::filesystem::path& file, std::span<const Record> records);

}  // namespace ivory::train
