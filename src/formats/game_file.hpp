#pragma once

// Saved games on disk: XML if the name ends in `.xml`, in any letter case, and otherwise PGN.

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/game_record.hpp"
#include "formats/pgn/reader.hpp"
#include "formats/pgn/writer.hpp"

namespace ivory::formats {

struct LoadedGame {
    GameRecord record;
    /// What the user should be told, such as that a history was dropped. Worded like an Error, and safe to
    /// print.
    std::vector<std::string> warnings;
    bool more_games_follow = false;
};

/// A line in the list of a collection. Its text is safe to print, and empty where a tag is missing.
struct GameSummary {
    std::int64_t number = 0;
    std::string white;
    std::string black;
    std::string date;
    std::string result;
    std::string event;
};

bool has_xml_ending(const std::filesystem::path& file);

/// Damaged games count too. False for a file that cannot be read, which load_game explains.
bool holds_several_games(const std::filesystem::path& file);

/// Loads a file's game number `number`, from 1. An Error reads `FILE:LINE: cause`, and is safe to print.
/// A pipe is refused.
LoadedGame load_game(const std::filesystem::path& file, std::int64_t number = 1,
                     const ReadOptions& options = {});

/// The same for PGN that was pasted or typed, which messages call "the text".
LoadedGame load_pgn_text(std::string_view text, std::int64_t number = 1, const ReadOptions& options = {});

/// Hands each game's summary to `take`, until that returns false. No moves are checked. Throws Error.
void list_games(const std::filesystem::path& file, const ReadOptions& options,
                const std::function<bool(GameSummary)>& take);

/// Replaces the file atomically; whether it may be replaced is for the caller to decide. Throws Error.
/// XML holds the start and the main line only.
void save_game(const std::filesystem::path& file, const GameRecord& record, const WriteOptions& options = {});

}  // namespace ivory::formats
