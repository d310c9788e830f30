#pragma once

// The XML of Brigham Young University's CS 240 chess project: the current board, and the moves that led to
// it.

#include <istream>
#include <string>
#include <string_view>

#include "formats/game_file.hpp"

namespace ivory::formats {

/// If the history does not replay but the board can be played, the board loads alone, with a warning.
/// `name` stands for the stream in messages. Throws a located Error.
LoadedGame read_xml(std::istream& in, std::string_view name, const std::string& encoding = {});

/// Throws Error for a game with a null move, which the format cannot hold.
std::string to_xml(const GameTree& tree);

}  // namespace ivory::formats
