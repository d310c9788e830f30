#pragma once

// Written by scripts/fit-wdl.

namespace ivory::search::fitted {

// In the search's units, with few men on the board and with all of them.
inline constexpr int even_odds_in_endings = 231;
inline constexpr int even_odds_in_openings = 113;
inline constexpr int spread_in_endings = 56;
inline constexpr int spread_in_openings = 115;

}  // namespace ivory::search::fitted
