#include "platform/paths.hpp"

#include "platform/environment.hpp"

namespace ivory {

std::filesystem::path path_named(std::string_view name) { return name; }

std::filesystem::path data_folder() {
    // The XDG specification says to ignore a relative path.
    const std::filesystem::path chosen = environment_value("XDG_DATA_HOME");
    if (chosen.is_absolute()) return chosen / "ivory";
    const std::filesystem::path home = environment_value("HOME");
    if (home.empty()) return {};
#if defined(__APPLE__)
    return home / "Library/Application Support/ivory";
#else
    return home / ".local/share/ivory";
#endif
}

}  // namespace ivory
