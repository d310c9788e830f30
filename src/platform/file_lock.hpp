#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <utility>

namespace ivory {

/// Shuts out every other FileLock of the same file, in this process or another, until it is destroyed or the
/// process dies. The file is created if need be, and stays. Throws Error if it cannot be opened.
class FileLock {
public:
    /// Waits for its turn.
    explicit FileLock(const std::filesystem::path& file) : handle_(acquire(file, true)) {}

    /// Nothing if another holds the lock.
    static std::optional<FileLock> try_lock(const std::filesystem::path& file) {
        std::shared_ptr<void> handle = acquire(file, false);
        return handle ? std::optional{FileLock{std::move(handle)}} : std::nullopt;
    }

private:
    explicit FileLock(std::shared_ptr<void> handle) : handle_(std::move(handle)) {}
    static std::shared_ptr<void> acquire(const std::filesystem::path& file, bool waits);

    std::shared_ptr<void> handle_;
};

}  // namespace ivory
