#pragma once

#include <string>

#include "formats/game_tree.hpp"
#include "formats/options.hpp"

namespace ivory::formats {

/// The game in PGN's export format, as UTF-8, with the blank line that ends it. Control characters become
/// `?`, so the text is safe for a terminal. Throws Error if the variant is not a name of Chess960, or
/// the variations nest too deeply to be read again.
///
/// A variation replaces a move, so those at the main line's end start by repeating its last move. If it has
/// none, the first of them is written as the main line.
std::string to_pgn(const GameTree& tree, const WriteOptions& options = {});

}  // namespace ivory::formats
