#pragma once

// What made a shard. It is noted in a small text file beside the shard, whose own layout has no room for it.

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "eval/network.hpp"

namespace ivory::train {

struct Origin {
    std::string maker;  ///< The command and all the settings that shape its records, on one line.
    bool has_scores = false;
    bool has_results = false;
};

/// Nothing if the shard has no note, or if the note is of another shard that once had this name.
std::optional<Origin> read_origin(const std::filesystem::path& shard);

/// `contents` are the bytes that the shard is about to get.
void write_origin(const std::filesystem::path& shard, std::string_view contents, const Origin& origin);

void remove_with_origin(const std::filesystem::path& shard);

/// Tells files apart by their size and first bytes, for a maker's line. Throws Error.
std::string fingerprint_of(const std::filesystem::path& file);
std::string fingerprint_of(const eval::Network& network);

}  // namespace ivory::train
