#pragma once

#include <cstdint>
#include <limits>
#include <map>
#include <span>
#include <string>

#include "formats/epd.hpp"
#include "notation/uci_move.hpp"
#include "search/searcher.hpp"
#include "tools/print.hpp"

namespace ivory::tools {

// A count throws Error if it is stopped.

/// The leaves under each move, by its UCI text.
using LeafCounts = std::map<std::string, std::uint64_t>;

std::uint64_t total_of(const LeafCounts& counts);

/// Counts in the order of the moves' texts, and prints each count unless `print` is empty. `depth` is at
/// least 1.
LeafCounts perft_by_move(const search::Searcher& searcher, const Position& position, int depth,
                         notation::CastlingStyle castling, const Print& print,
                         const search::Signals& signals);

/// Prints the leaves under each move, the speed, and their total. `depth` is at least 1.
void divide(const search::Searcher& searcher, const Position& position, int depth, const Print& print,
            const search::Signals& signals = {});

/// A suite's counts beyond either cap are skipped.
struct PerftCaps {
    int depth = max_ply;
    std::uint64_t leaves = std::numeric_limits<std::uint64_t>::max();
};

struct PerftTally {
    int checked = 0;
    int skipped = 0;
    int mismatches = 0;
};

/// Prints a line for each position, and a summary. A position's first mismatch ends its checks.
PerftTally check_perft_suite(const search::Searcher& searcher, std::span<const formats::EpdRecord> suite,
                             PerftCaps caps, const Print& print, const search::Signals& signals = {});

}  // namespace ivory::tools
