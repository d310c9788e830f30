#pragma once

#include <chrono>
#include <span>
#include <string>
#include <vector>

#include "chess/position.hpp"
#include "chess/score.hpp"

namespace ivory::console {

/// `+0.34`, `#3` or `#-2`.
std::string score_text(Score score);
/// Centipawns as signed pawns: `-1.00`.
std::string pawns_text(int centipawns);
/// `4:57` or `1:30:00`. It is rounded up, so it reads `0:00` only when the flag has fallen.
std::string clock_text(std::chrono::milliseconds left);
/// The moves in SAN, sorted, with spaces between.
std::string moves_text(const Position& position, std::span<const Move> moves);
std::vector<Move> moves_from(const Position& position, Square from);

}  // namespace ivory::console
