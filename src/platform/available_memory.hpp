#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

namespace ivory {

/// The bytes that this process could still use without swapping or being killed, if the system says. What it
/// already uses does not count. On Linux the limits of its container apply; macOS gives its whole memory.
std::optional<std::uint64_t> available_memory();

/// The least of Linux's MemAvailable and the room left in each enclosing cgroup, version 1 or 2, as read from
/// proc and sys under `root`.
std::optional<std::uint64_t> linux_available_memory(const std::filesystem::path& root);

}  // namespace ivory
