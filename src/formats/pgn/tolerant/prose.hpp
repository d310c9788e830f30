#pragma once

// Telling games from the text around them. Each function sees about a kilobyte of what lies ahead.

#include <string_view>

namespace ivory::formats::pgn {

/// For the start of a line, or what follows a result.
bool starts_game(std::string_view text);

/// `1. e4`: the number 1, and a move that White could open with.
bool starts_first_move(std::string_view text);

/// For a first move in a line of prose: whether a game follows, as in "Ann - Bob: 1. e4 e5", rather than more
/// prose or the tags of a game that the line is the title of.
bool is_rest_of_line_a_game(std::string_view text);

/// A numbered move, or two moves in a row.
bool looks_like_moves(std::string_view text);

/// For what follows a `(` after a game's result: whether it is a variation, rather than "(time forfeit)".
bool starts_variation(std::string_view text);

/// A line of prose with a game's first move in it or on the next line.
bool is_title(std::string_view text);

}  // namespace ivory::formats::pgn
