#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "formats/game_file.hpp"
#include "formats/game_tree.hpp"
#include "formats/options.hpp"

namespace ivory::formats {

/// A game to save. With the bookmark of an earlier load or save, it replaces that game; otherwise it is
/// added.
struct GameToSave {
    const GameTree& tree;
    std::optional<Bookmark> bookmark{};
};

struct SavedGame {
    Bookmark bookmark;  ///< For the next save.
    bool replaced = false;
    /// The bookmarked game had been changed or removed meanwhile. The file's version stays, and this one was
    /// added.
    bool changed_on_disk = false;
    /// The game has letters beyond ASCII, and the file, whose encoding was not named, is not UTF-8.
    bool assumed_windows_1252 = false;
};

/// A PGN file whose games are listed, added and replaced. It holds nothing of the file between calls.
///
/// A save keeps every other byte, and writes in the file's own encoding and line ends. It waits for other
/// saves, and a kill or a full disk leaves the file as it was. Every Error is safe to print.
class Collection {
public:
    explicit Collection(std::filesystem::path file, ReadOptions options = {})
        : file_(std::move(file)), options_(std::move(options)) {}

    const std::filesystem::path& file() const { return file_; }

    /// As list_games(), but a file that does not exist yet has no games.
    void list(const std::function<bool(GameSummary)>& take) const;
    /// Game `number`, from 1, with its bookmark.
    LoadedGame load(std::int64_t number) const { return load_game(file_, number, options_); }
    /// Hands over each game that can be read, with its bookmark, until `take` returns false. Returns what was
    /// wrong with the others. A file that does not exist yet has no games.
    std::vector<std::string> load_each(const std::function<bool(LoadedGame)>& take) const;

    /// Creates the file if need be. Refuses a file that holds something other than PGN, and text that its
    /// encoding cannot hold.
    SavedGame save(const GameTree& tree, const std::optional<Bookmark>& bookmark = {},
                   const WriteOptions& options = {}) const;
    /// The same for several games in one write.
    std::vector<SavedGame> save_all(std::span<const GameToSave> games,
                                    const WriteOptions& options = {}) const;

private:
    std::filesystem::path file_;
    ReadOptions options_;
};

}  // namespace ivory::formats
