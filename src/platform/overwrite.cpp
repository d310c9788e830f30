#include "platform/overwrite.hpp"

#include <fmt/format.h>

#include <fstream>
#include <string>
#include <system_error>

#include "platform/error.hpp"

namespace ivory {

void check_overwrite(const std::filesystem::path& file, std::string_view kind,
                     const std::function<bool(std::string_view first_bytes)>& is_that_kind) {
    // Folders and pipes are left to write_atomically, which refuses them even with --force.
    std::error_code absent;
    if (!std::filesystem::is_regular_file(file, absent) || std::filesystem::is_empty(file, absent)) return;
    std::string first_bytes(4096, '\0');
    std::ifstream in{file, std::ios::binary};
    first_bytes.resize(in.read(first_bytes.data(), std::ssize(first_bytes)).gcount());
    if (!is_that_kind(first_bytes))
        throw Error(fmt::format("{} is not {}; add --force to replace it", file.string(), kind));
}

}  // namespace ivory
