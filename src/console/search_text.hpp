#pragma once

// The search's inner values, for the debugging commands.

#include <string>
#include <string_view>

#include "chess/position.hpp"
#include "search/transposition_table.hpp"

namespace ivory::console {

/// As score_text(), or `+inf` or `-inf` for the open end of a window.
std::string value_text(Value value, const Position& position);

/// `+0.31 lower bound, depth 7, Nf3`, `static score only` or `none`. `score` is the entry's value as text.
std::string entry_text(search::TTEntry entry, const Position& position, std::string_view score);

}  // namespace ivory::console
