#pragma once

#include <filesystem>
#include <string_view>

namespace ivory {

/// The separator in a list of folders such as PATH.
#if defined(_WIN32)
inline constexpr char path_list_separator = ';';
#else
inline constexpr char path_list_separator = ':';
#endif

/// Converts a file name from a user or a GUI. Always use this: on Windows, the constructor of a path garbles
/// UTF-8. There, a name that is not UTF-8 is read in the system's ANSI code page, as Arena writes it.
std::filesystem::path path_named(std::string_view name);

/// Where the user's games and drills are kept: `ivory` in XDG_DATA_HOME, or in the system's equivalent. It
/// may not exist yet. Empty if the environment names no home.
std::filesystem::path data_folder();

}  // namespace ivory
