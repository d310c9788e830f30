#pragma once

#include <span>
#include <string>
#include <vector>

#include "chess/position.hpp"
#include "notation/score_text.hpp"

namespace ivory::console {

using notation::pawns_text;
using notation::score_text;

/// The moves in SAN, sorted, with spaces between.
std::string moves_text(const Position& position, std::span<const Move> moves);
std::vector<Move> moves_from(const Position& position, Square from);

}  // namespace ivory::console
