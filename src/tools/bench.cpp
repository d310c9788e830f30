#include "tools/bench.hpp"

#include <fmt/format.h>

#include "notation/fen.hpp"
#include "notation/numbers.hpp"
#include "notation/uci_move.hpp"
#include "platform/error.hpp"
#include "tools/bench_positions.hpp"
#include "tools/stopwatch.hpp"

namespace ivory::tools {

int parse_bench_depth(std::string_view text) {
    constexpr int standard_depth = 13;
    if (text.empty()) return standard_depth;
    return static_cast<int>(notation::number_in_range("the depth of 'bench'", text, 1, max_ply));
}

std::uint64_t bench(search::Searcher& searcher, int depth, const search::Signals& signals,
                    const Print& print) {
    searcher.prepare();
    searcher.clear();
    const Stopwatch watch;
    std::uint64_t nodes = 0;
    int number = 0;
    for (const std::string_view fen : bench_positions) {
        search::Limits limits;
        limits.depth = depth;
        const search::Report report = searcher.search(Game{notation::parse_fen(fen)}, limits, signals);
        if (signals.stop) throw Error("bench was stopped");
        nodes += report.nodes;
        // Testers look for the word "nodes", so only the last line has it.
        print(fmt::format("{:2}/{} {:5} {:9}  {}", ++number, bench_positions.size(),
                          notation::to_uci(report.best_move()), report.nodes, fen));
    }
    print(fmt::format("{} nodes {} nps", nodes, watch.per_second(nodes)));
    return nodes;
}

}  // namespace ivory::tools
