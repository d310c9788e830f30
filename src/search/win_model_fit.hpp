#pragma once

// Written by scripts/fit-wdl.

namespace ivory::search::fitted {

// In the search's units, with few men on the board and with all of them.
inline constexpr int even_odds_in_endings = 306;
inline constexpr int even_odds_in_openings = 130;
inline constexpr int spread_in_endings = 102;
inline constexpr int spread_in_openings = 122;

}  // namespace ivory::search::fitted
