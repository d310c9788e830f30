#pragma once

#include <filesystem>
#include <optional>

#include "platform/file_lock.hpp"

namespace ivory {

/// Waits for the turn to change a folder's files, and leaves nothing in the folder. A file cannot be its own
/// lock if each save replaces it. Nothing where the file system has no locks; an Error after half a minute.
std::optional<FileLock> lock_folder(const std::filesystem::path& folder);

}  // namespace ivory
