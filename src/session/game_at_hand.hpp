#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "platform/file_lock.hpp"
#include "session/state.hpp"

namespace ivory::session {

/// The file in which a running copy keeps its current game. Each copy takes a numbered file of its own, and
/// holds a lock beside it. So a file whose lock is free was left by a copy that has ended.
class GameAtHand {
public:
    /// A number that has neither a game nor an owner. Throws Error.
    static GameAtHand take_free(const std::filesystem::path& data_folder);
    /// Those that were left, the newest first.
    static std::vector<GameAtHand> take_left(const std::filesystem::path& data_folder);
    /// Their names alone; none if the folder cannot be used.
    static std::set<std::filesystem::path> list_left(const std::filesystem::path& data_folder);

    const std::filesystem::path& file() const { return file_; }

    /// The game is PGN, with a few tags more for the seats and the files that it is in. Both throw Error.
    void write(const CurrentGame& game) const;
    CurrentGame read() const;
    void erase() const;

private:
    GameAtHand(std::filesystem::path file, FileLock lock) : file_(std::move(file)), lock_(std::move(lock)) {}
    static std::optional<GameAtHand> take(const std::filesystem::path& file);

    std::filesystem::path file_;
    FileLock lock_;
};

}  // namespace ivory::session
