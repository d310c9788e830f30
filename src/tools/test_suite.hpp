#pragma once

#include <cstdint>
#include <span>

#include "formats/epd.hpp"
#include "search/searcher.hpp"
#include "tools/print.hpp"

namespace ivory::tools {

struct SuiteResult {
    int problems = 0;  ///< Positions that say what a right answer is.
    int solved = 0;
    int mate_problems = 0;
    int mates_seen = 0;  ///< For the right side, at any length.
    std::int64_t points = 0;
    std::int64_t most_points = 0;
};

/// Searches each problem afresh within `limits`, and prints a line for each and a summary. A problem is
/// solved if the move is a `bm` and no `am`, and any mate is seen at its stated length or less. Throws
/// Error if it is stopped.
SuiteResult run_test_suite(search::Searcher& searcher, std::span<const formats::EpdRecord> suite,
                           const search::Limits& limits, const Print& print,
                           const search::Signals& signals = {});

}  // namespace ivory::tools
