#include "platform/file_lock.hpp"

#include <fmt/format.h>
#include <windows.h>

#include <system_error>

#include "platform/error.hpp"

namespace ivory {

std::shared_ptr<void> FileLock::acquire(const std::filesystem::path& file, bool waits) {
    // A file that is opened without sharing is its own lock.
    for (constexpr DWORD milliseconds_between_tries = 10;; Sleep(milliseconds_between_tries)) {
        HANDLE handle =
            CreateFileW(file.c_str(), GENERIC_WRITE, 0, nullptr, OPEN_ALWAYS, FILE_ATTRIBUTE_NORMAL, nullptr);
        if (handle != INVALID_HANDLE_VALUE) return {handle, CloseHandle};
        const auto cause = static_cast<int>(GetLastError());
        if (cause != ERROR_SHARING_VIOLATION)
            throw Error(
                fmt::format("cannot lock {}: {}", file.string(), std::system_category().message(cause)));
        if (!waits) return nullptr;
    }
}

}  // namespace ivory
