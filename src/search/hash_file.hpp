#pragma once

// The transposition table on disk. docs/uci.md gives the layout.

#include <cstdint>
#include <filesystem>

#include "search/transposition_table.hpp"

namespace ivory::search {

/// Writes atomically, and only over another hash file. `network` is the checksum of the network whose
/// evaluations the table holds. Throws Error.
void save_hash_file(const std::filesystem::path& file, const TranspositionTable& tt, std::uint64_t network);

/// Replaces the entries of `tt`, which keeps its size, and returns the size in MB of the table that was
/// saved. The whole file is checked first, so after an Error about it `tt` is as it was.
std::uint64_t load_hash_file(const std::filesystem::path& file, TranspositionTable& tt,
                             std::uint64_t network);

}  // namespace ivory::search
