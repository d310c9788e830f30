#pragma once

#include <string>

#include "chess/score.hpp"

namespace ivory::notation {

/// A score as people read it: `+0.34`, `#3`, `#-2`, or for a tablebase's verdict `+won` or `-lost`.
std::string score_text(Score score, int decimals = 2);
/// Centipawns as signed pawns: `-1.00`.
std::string pawns_text(int centipawns, int decimals = 2);

}  // namespace ivory::notation
