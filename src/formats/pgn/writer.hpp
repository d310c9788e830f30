#pragma once

#include <string>

#include "formats/game_record.hpp"

namespace ivory::formats {

struct WriteOptions {
    /// How to spell a Chess960 game's `Variant` tag. If empty, the record's spelling stays, or is `Chess960`.
    std::string variant{};
};

/// The game in PGN's export format, as UTF-8, with the blank line that ends it. Control characters become
/// `?`, so the text is safe for a terminal. Throws Error if the variant is not a name of Chess960.
std::string to_pgn(const GameRecord& record, const WriteOptions& options = {});

}  // namespace ivory::formats
