#pragma once

#include <string>

#include "formats/game_record.hpp"

namespace ivory::formats {

/// The game in PGN's export format, as UTF-8, with the blank line that ends it. Comments keep their own line
/// breaks and get no others. Control characters become `?`, so the text is safe for a terminal.
std::string to_pgn(const GameRecord& record);

}  // namespace ivory::formats
