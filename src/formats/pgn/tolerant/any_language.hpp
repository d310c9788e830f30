#pragma once

#include <optional>
#include <string_view>

#include "formats/language.hpp"
#include "formats/pgn/parser.hpp"

namespace ivory::formats::pgn {

/// Parses a game in the given language. Without one, a game that is legal in standard English is English, and
/// any other is in the language that makes all of it legal. It is a fault if two do, and differ.
ParsedGame parse_in_any_language(std::string_view text, std::optional<Language> language);

}  // namespace ivory::formats::pgn
