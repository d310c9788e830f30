#pragma once

#include <optional>
#include <span>

#include "formats/language.hpp"
#include "formats/pgn/parser.hpp"

namespace ivory::formats::pgn {

/// Parses a game in the given language. Without one it is English, unless it has a piece letter that English
/// lacks: then it is in the language that makes all of it legal. It is a fault if two do, and differ.
ParsedGame parse_in_any_language(std::span<const Token> tokens, std::optional<Language> language);

}  // namespace ivory::formats::pgn
