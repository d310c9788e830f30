#include "tools/perft.hpp"

#include <fmt/format.h>

#include <map>
#include <string>

#include "chess/rules.hpp"
#include "notation/fen.hpp"
#include "platform/error.hpp"
#include "tools/stopwatch.hpp"

namespace ivory::tools {
namespace {

std::uint64_t whole_count(const search::Searcher& searcher, const Position& position, int depth,
                          const search::Signals& signals) {
    const std::uint64_t leaves = searcher.perft(position, depth, signals);
    if (signals.stop) throw Error("perft was stopped");
    return leaves;
}

class SuiteChecker {
public:
    SuiteChecker(const search::Searcher& searcher, PerftCaps caps) : searcher_(searcher), caps_(caps) {}

    /// Gives the verdict.
    std::string check(const formats::EpdRecord& record, const search::Signals& signals) {
        std::string verdict = "skipped";
        for (const formats::PerftCount& expected : record.perft) {
            if (expected.depth > caps_.depth || expected.leaves > caps_.leaves) {
                ++tally_.skipped;
                continue;
            }
            const std::uint64_t leaves = whole_count(searcher_, record.position, expected.depth, signals);
            leaves_ += leaves;
            ++tally_.checked;
            if (leaves != expected.leaves) {
                ++tally_.mismatches;
                return fmt::format("MISMATCH at depth {}: counted {}, expected {}, in {}", expected.depth,
                                   leaves, expected.leaves, notation::to_fen(record.position));
            }
            verdict = fmt::format("ok to depth {}", expected.depth);
        }
        return verdict;
    }

    PerftTally tally() const { return tally_; }
    std::uint64_t leaves() const { return leaves_; }

private:
    const search::Searcher& searcher_;
    PerftCaps caps_;
    PerftTally tally_;
    std::uint64_t leaves_ = 0;
};

std::string perft_speed(std::uint64_t leaves, const Stopwatch& watch) {
    return fmt::format("Time: {:.3f} s, {} leaves a second", watch.seconds(), watch.per_second(leaves));
}

}  // namespace

std::uint64_t total_of(const LeafCounts& counts) {
    std::uint64_t total = 0;
    for (const auto& [move, leaves] : counts) total += leaves;
    return total;
}

LeafCounts perft_by_move(const search::Searcher& searcher, const Position& position, int depth,
                         notation::CastlingStyle castling, const Print& print,
                         const search::Signals& signals) {
    std::map<std::string, Move> moves;
    for (const Move move : legal_moves(position)) moves[notation::to_uci(move, castling)] = move;
    LeafCounts counts;
    for (const auto& [text, move] : moves) {
        counts[text] = depth == 1 ? 1 : whole_count(searcher, position.after(move), depth - 1, signals);
        if (print) print(fmt::format("{}: {}", text, counts[text]));
    }
    return counts;
}

void divide(const search::Searcher& searcher, const Position& position, int depth, const Print& print,
            const search::Signals& signals) {
    using enum notation::CastlingStyle;
    const auto castling = position.needs_chess960() ? king_takes_rook : king_two_squares;
    const Stopwatch watch;
    const std::uint64_t total = total_of(perft_by_move(searcher, position, depth, castling, print, signals));
    print(perft_speed(total, watch));
    print(fmt::format("Nodes searched: {}", total));
}

PerftTally check_perft_suite(const search::Searcher& searcher, std::span<const formats::EpdRecord> suite,
                             PerftCaps caps, const Print& print, const search::Signals& signals) {
    const Stopwatch watch;
    SuiteChecker checker{searcher, caps};
    for (const formats::EpdRecord& record : suite) {
        print(fmt::format("line {}: {}", record.line_number, checker.check(record, signals)));
    }
    const PerftTally tally = checker.tally();
    print(perft_speed(checker.leaves(), watch));
    print(fmt::format("Positions: {}, counts checked: {}, skipped: {}, mismatches: {}", suite.size(),
                      tally.checked, tally.skipped, tally.mismatches));
    return tally;
}

}  // namespace ivory::tools
