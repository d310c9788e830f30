#pragma once

// Written by scripts/fit-wdl.

namespace ivory::search::fitted {

// In centipawns, with few men on the board and with all of them.
inline constexpr int even_odds_in_endings = 82;
inline constexpr int even_odds_in_openings = 93;
inline constexpr int spread_in_endings = 15;
inline constexpr int spread_in_openings = 46;

}  // namespace ivory::search::fitted
