#pragma once

// Telling games from the text around them.

#include <cstddef>
#include <string_view>

namespace ivory::formats::pgn {

struct Prose {
    std::size_t length = 0;
    std::string_view skipped{};  ///< The first text in it that looks like moves or a position.
};

/// All that comes before the next game.
Prose prose_at(std::string_view text);

/// `1. e4`: the number 1, and a move that White could open with.
bool starts_first_move(std::string_view text);

/// A numbered move, or two moves in a row.
bool looks_like_moves(std::string_view text);

/// For what follows a `(` after a game's result: whether it is a variation, rather than "(time forfeit)".
bool starts_variation(std::string_view text);

/// For a word that is no sign: whether it starts a line of prose with a game's first move in it or on the
/// next line.
bool is_title(std::string_view text);

}  // namespace ivory::formats::pgn
