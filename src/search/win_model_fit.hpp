#pragma once

// Written by scripts/fit-wdl.

namespace ivory::search::fitted {

// In centipawns, with few men on the board and with all of them.
inline constexpr int even_odds_in_endings = 100;
inline constexpr int even_odds_in_openings = 100;
inline constexpr int spread_in_endings = 33;
inline constexpr int spread_in_openings = 94;

}  // namespace ivory::search::fitted
