#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "platform/tier.hpp"

namespace ivory::tablebase {

/// Hears how many bytes of a file are read, about once a megabyte, and says whether to read on.
using ReadsOn = std::function<bool(std::uint64_t bytes)>;

/// Reads a whole table, and compares it with the checksum at its end. Gives what is wrong, such as "does not
/// match its checksum", or an empty text; and nothing if `reads_on` cut it short.
std::optional<std::string> checksum_fault(const std::filesystem::path& file, const ReadsOn& reads_on,
                                          Tier tier = best_tier());

}  // namespace ivory::tablebase
