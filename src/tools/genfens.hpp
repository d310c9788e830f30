#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "search/searcher.hpp"
#include "tools/print.hpp"

namespace ivory::tools {

struct GenfensOptions {
    std::int64_t count = 0;
    std::uint64_t seed = 0;
    std::vector<Position> book;  ///< Where the random moves start, if not at the start of a game.
    bool chess960 = false;
    int plies = 8;  ///< Half the openings get one more, so that either side may be on move.
};

/// Reads `N [seed S] [book None|FILE] [plies N] [chess960]`, and the book, an EPD file. Throws Error.
GenfensOptions parse_genfens_options(std::string_view text);

/// Prints `info string genfens FEN` for each opening: all different, with play left in them, and fairly even.
/// Throws Error on `signals.stop`, or if there are not enough to be found.
void generate_openings(search::Searcher& searcher, const GenfensOptions& options,
                       const search::Signals& signals, const Print& print);

}  // namespace ivory::tools
