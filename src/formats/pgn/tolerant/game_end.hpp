#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "formats/pgn/tolerant/tokenizer.hpp"

namespace ivory::formats::pgn {

/// How far past a token the text may be looked at, to tell what the token is part of.
inline constexpr std::size_t lookahead = 1024;
/// In one game. Those after it are not kept.
inline constexpr std::size_t most_tokens = 2'000'000;

/// Fills `tokens` with those of the game that starts the text, and then an `end` where the game stops. It
/// needs neither line breaks nor results, so that a damaged game spoils no other. Returns the tokenizer's
/// horizon.
std::size_t tokenize_game(std::string_view text, std::vector<Token>& tokens);

}  // namespace ivory::formats::pgn
