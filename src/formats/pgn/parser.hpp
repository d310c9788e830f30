#pragma once

#include <cstdint>
#include <string_view>

#include "formats/game_record.hpp"

namespace ivory::formats::pgn {

/// Reads the UTF-8 text of one game, which starts on `first_line` of `file`. Throws a located Error.
GameRecord parse_game(std::string_view text, std::string_view file, std::int64_t first_line);

}  // namespace ivory::formats::pgn
