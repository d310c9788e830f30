#include "platform/folder_lock.hpp"

#include <fmt/format.h>

#include <chrono>
#include <system_error>
#include <thread>

#include "platform/error.hpp"

namespace ivory {

std::optional<FileLock> lock_folder(const std::filesystem::path& folder) {
    std::error_code unknown;
    if (!std::filesystem::is_directory(folder, unknown)) return std::nullopt;
#if defined(_WIN32)
    const auto stand_in =
        std::filesystem::temp_directory_path(unknown) / fmt::format("ivory-{:x}.lock", hash_value(folder));
#else
    const std::filesystem::path& stand_in = folder;
#endif
    using namespace std::chrono_literals;
    const auto deadline = std::chrono::steady_clock::now() + 30s;
    for (; std::chrono::steady_clock::now() < deadline; std::this_thread::sleep_for(2ms)) {
        try {
            if (auto lock = FileLock::try_lock(stand_in)) return lock;
        } catch (const Error&) {
            return std::nullopt;
        }
    }
    throw Error(fmt::format("another program is still saving in {}", folder.string()));
}

}  // namespace ivory
