#pragma once

#include <string_view>

#include "formats/game_tree.hpp"

namespace ivory::formats::pgn {

/// A tag's token, with a result in its standard spelling. Throws Error if it is damaged.
Tag read_tag(std::string_view text);

/// Whether a `Variant` tag rules out Chess960. Throws Error for a game that is neither.
bool names_classical_chess(std::string_view variant);

/// Without the castling rights that only Chess960 allows.
Position classical_position(const Position& position);

/// Whether the text is a forfeit's mark, such as `0-0` or `+/-`, that repeats the `Result` tag.
bool repeats_forfeit(std::string_view text, std::string_view result_tag);

}  // namespace ivory::formats::pgn
