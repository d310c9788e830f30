#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "formats/game_tree.hpp"
#include "formats/pgn/tolerant/tokenizer.hpp"

namespace ivory::formats::pgn {

/// A message about a place in a game's text.
struct Remark {
    std::size_t offset = 0;
    std::string text;
};

struct Fault : Remark {
    enum class Kind : std::uint8_t { syntax, unknown_move, illegal_move };
    Kind kind = Kind::syntax;
};

struct ParsedGame {
    /// Nothing after a fault, unless that lies in a variation after the result, which is then left out.
    std::optional<GameTree> tree;
    std::optional<Fault> fault;
    std::vector<Remark> warnings;
};

/// Builds one game from standard tokens, and checks its moves.
ParsedGame parse_game(Tokenizer& tokens);

}  // namespace ivory::formats::pgn
