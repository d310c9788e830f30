#pragma once

#include <optional>
#include <string>

#include "formats/language.hpp"

namespace ivory::formats {

struct ReadOptions {
    std::optional<Language> language{};  ///< Of the piece letters. Without one, each game settles its own.
    std::string encoding{};              ///< A name that iconv knows; see TextReader for the default.
};

struct WriteOptions {
    /// How to spell a Chess960 game's `Variant` tag. If empty, the game's spelling stays, or is `Chess960`.
    std::string variant{};
};

}  // namespace ivory::formats
