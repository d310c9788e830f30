#pragma once

#include <functional>
#include <string_view>

#include "chess/game.hpp"
#include "notation/uci_move.hpp"
#include "notation/word_span.hpp"

namespace ivory::notation {

/// Reads the words after UCI's `position`. `warn` is told of any that it ignores. Throws Error if they cannot
/// be played. With `king_two_squares`, only a king and rooks on their classical squares keep castling rights.
Game parse_uci_position(Words words, const std::function<void(std::string_view)>& warn,
                        CastlingStyle castling = CastlingStyle::king_takes_rook);

}  // namespace ivory::notation
