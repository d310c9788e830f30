#pragma once

// The command line of `engine console`, which the window shares.

#include <filesystem>
#include <optional>
#include <vector>

#include "flags/flags.hpp"
#include "formats/pgn/reader.hpp"

namespace ivory::session {
struct Options;
}

namespace ivory::console {

struct Options {
    bool plain = false;                           ///< No prompts and no escape codes, even at a terminal.
    std::optional<std::filesystem::path> file{};  ///< A game to open at the start.
    formats::ReadOptions reading{};
};

/// `--language` and `--encoding`, which `load` and `games` take too.
std::vector<flags::Flag> reading_flags();
/// Those, and the rest that a console has with or without a window.
std::vector<flags::Flag> console_flags();

// Each throws Error for a bad value.
formats::ReadOptions read_options(const flags::Parsed& given);
Options console_options(const flags::Parsed& given);
/// The book, the human model, the opening names and the data folder. The tier and the seed are left to the
/// caller.
session::Options session_options(const flags::Parsed& given);

}  // namespace ivory::console
