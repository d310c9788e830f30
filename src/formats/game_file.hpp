#pragma once

// Saved games on disk: XML if the name ends in `.xml`, in any letter case, and otherwise PGN.

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "formats/game_record.hpp"

namespace ivory::formats {

struct LoadedGame {
    GameRecord record;
    /// What the user should be told, such as that a history was dropped. Worded like an Error, and safe to
    /// print.
    std::vector<std::string> warnings;
    bool more_games_follow = false;
};

bool has_xml_ending(const std::filesystem::path& file);

/// Whether or not they are sound. False for a file that cannot be read, which load_game explains.
bool holds_several_games(const std::filesystem::path& file);

/// Loads a file's game number `number`, from 1. An Error reads `FILE:LINE: cause`, and is safe to print.
LoadedGame load_game(const std::filesystem::path& file, std::int64_t number = 1);

/// Replaces the file atomically; whether it may be replaced is for the caller to decide. Throws Error.
/// XML holds the start and the main line only.
void save_game(const std::filesystem::path& file, const GameRecord& record);

}  // namespace ivory::formats
