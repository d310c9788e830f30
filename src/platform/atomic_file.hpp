#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <string_view>

namespace ivory {

/// Removes what killed writes of this file have left. No other process may be writing it.
void remove_drafts_of(const std::filesystem::path& file);

/// Makes or replaces a file so that a crash, a kill or a full disk leaves either the old contents or the
/// new, whole. A symbolic link is followed, and permissions are kept. Throws Error with the file and cause.
void write_atomically(const std::filesystem::path& file, std::string_view bytes);
/// The same for contents that are too large to join first.
void write_atomically(const std::filesystem::path& file, std::span<const std::string_view> parts);
/// The same, unless `may_replace` returns false. It is asked at the last moment, with the bytes on the disk.
bool write_atomically_if(const std::filesystem::path& file, std::span<const std::string_view> parts,
                         const std::function<bool()>& may_replace);

/// Throws the Error that write_atomically would, short of a full disk, and changes nothing.
void check_writable(const std::filesystem::path& file);

}  // namespace ivory
