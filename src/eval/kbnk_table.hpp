#pragma once

#include <optional>

#include "chess/position.hpp"

namespace ivory::eval {

/// Whether one side has just a bishop and a knight, and the other a bare king.
bool is_kbnk(const Position& position);

/// The plies to mate in such a position, or nothing if it is drawn. The first call solves the ending, which
/// takes some hundredths of a second and keeps 4 MB.
std::optional<int> kbnk_plies_to_mate(const Position& position);
bool is_kbnk_solved();

}  // namespace ivory::eval
