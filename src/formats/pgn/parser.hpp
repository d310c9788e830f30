#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "formats/game_tree.hpp"
#include "formats/language.hpp"
#include "formats/pgn/tolerant/tokenizer.hpp"

namespace ivory::formats::pgn {

/// A message about one of a game's tokens.
struct Remark {
    std::size_t token = 0;
    std::string text;
};

struct ParsedGame {
    /// Nothing after a fault, unless that lies in a variation after the result, which becomes a comment.
    std::optional<GameTree> tree;
    std::optional<Remark> fault;
    std::vector<Remark> warnings;
};

/// Builds one game from its tokens, of which the last is the `end`, and checks its moves.
ParsedGame parse_game(std::span<const Token> tokens, Language language);

}  // namespace ivory::formats::pgn
