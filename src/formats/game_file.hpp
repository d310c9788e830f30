#pragma once

// Saved games on disk: XML if the name ends in `.xml`, in any letter case, and otherwise PGN.

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/game_tree.hpp"
#include "formats/options.hpp"
#include "formats/pgn/writer.hpp"

namespace ivory::formats {

/// Finds a game in a PGN file again, wherever it has moved to, and tells whether it has changed.
struct Bookmark {
    std::int64_t number = 0;  ///< From 1, when the game was last loaded or saved.
    std::uint64_t hash = 0;   ///< Of the game's text at that time; the same in every run and release.

    bool operator==(const Bookmark&) const = default;
};

struct LoadedGame {
    GameTree tree;
    /// What the user should be told, such as that a history was dropped. Worded like an Error, and safe to
    /// print.
    std::vector<std::string> warnings;
    bool more_games_follow = false;
    std::optional<Bookmark> bookmark{};  ///< Absent unless the file is PGN.
};

/// A line in the list of a collection. Its text is safe to print, and empty where a tag is missing.
struct GameSummary {
    std::int64_t number = 0;
    std::string white;
    std::string black;
    std::string date;
    std::string result;
    std::string event;
    std::string opening{};  ///< From the `Opening` tag, or else `ECO`.
    std::string chapter{};  ///< Of a study.

    /// Whether its text holds each of the words, in any letter case of any script.
    bool matches(std::string_view words) const;
};

GameSummary summary_of(std::int64_t number, const GameTree& tree);

/// For a game's text as PgnReader has it.
Bookmark bookmark_of(std::int64_t number, std::string_view text);

bool has_xml_ending(const std::filesystem::path& file);

/// Damaged games count too. False for a file that cannot be read, which load_game explains.
bool holds_several_games(const std::filesystem::path& file);

/// Loads a file's game number `number`, from 1. An Error reads `FILE:LINE: cause`, and is safe to print.
/// A pipe is refused.
LoadedGame load_game(const std::filesystem::path& file, std::int64_t number = 1,
                     const ReadOptions& options = {});

/// The same for PGN that was pasted or typed, which messages call "the text".
LoadedGame load_pgn_text(std::string_view text, std::int64_t number = 1, const ReadOptions& options = {});

/// Hands each game's summary to `take`, until that returns false. No moves are checked. Returns what the user
/// should be told of the file's encoding. Throws Error.
std::vector<std::string> list_games(const std::filesystem::path& file, const ReadOptions& options,
                                    const std::function<bool(GameSummary)>& take);

/// The game as PGN, or XML if the name says so. Throws Error if it would not load again.
std::string text_to_save(const std::filesystem::path& file, const GameTree& tree,
                         const WriteOptions& options);

/// Replaces the whole file atomically; whether it may be replaced is for the caller to decide. Returns the
/// game's bookmark, unless it is XML. Throws Error, also for the name of a picture, such as `game.png`.
std::optional<Bookmark> save_game(const std::filesystem::path& file, const GameTree& tree,
                                  const WriteOptions& options = {});

/// What XML has no place for, as `the tags, the comments and the result`; empty if it holds the whole game.
std::string dropped_by_xml(const GameTree& tree);

}  // namespace ivory::formats
