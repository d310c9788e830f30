#include "tools/test_suite.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <string>

#include "notation/encoding.hpp"
#include "notation/san.hpp"
#include "platform/error.hpp"
#include "tools/stopwatch.hpp"

namespace ivory::tools {
namespace {

using formats::EpdRecord;
using formats::MovePoints;

bool is_problem(const EpdRecord& record) {
    return !record.best_moves.empty() || !record.avoid_moves.empty() || record.mate ||
           !record.move_points.empty();
}

int points_for(const EpdRecord& record, Move move) {
    const auto found = std::ranges::find(record.move_points, move, &MovePoints::move);
    return found == record.move_points.end() ? 0 : found->points;
}

int most_points_of(const EpdRecord& record) {
    if (record.move_points.empty()) return 0;
    return std::ranges::max(record.move_points, {}, &MovePoints::points).points;
}

bool sees_mate(const EpdRecord& record, Score score) {
    return record.mate && score.is_mate() && score.is_win() == (*record.mate > 0);
}

bool is_solution(const EpdRecord& record, Move move, Score score) {
    if (record.mate &&
        !(sees_mate(record, score) && std::abs(score.moves_to_mate()) <= std::abs(*record.mate))) {
        return false;
    }
    if (std::ranges::count(record.avoid_moves, move) != 0) return false;
    if (!record.best_moves.empty()) return std::ranges::count(record.best_moves, move) != 0;
    return points_for(record, move) == most_points_of(record);
}

std::string expectation_of(const EpdRecord& record) {
    std::string text;
    for (const Move move : record.best_moves) text += ' ' + notation::to_san(record.position, move);
    for (const Move move : record.avoid_moves) text += " not " + notation::to_san(record.position, move);
    if (record.mate) text += fmt::format(" #{}", *record.mate);
    return text.empty() ? " the move with the most points" : text;
}

std::string describe_answer(const EpdRecord& record, const search::Report& report) {
    const Score score = report.best().score;
    const std::string worth = score.is_mate() ? fmt::format("#{}", score.moves_to_mate())
                                              : fmt::format("{:+.2f}", score.value() / 100.0);
    const std::string move =
        report.best_move() ? notation::to_san(record.position, report.best_move()) : "none";
    const std::string name =
        record.id.empty() ? fmt::format("line {}", record.line_number) : notation::terminal_safe(record.id);
    return fmt::format("{:7} {:>7}  depth {:<3} {}", move, worth, report.best().depth, name);
}

search::Report solve(search::Searcher& searcher, const EpdRecord& record, search::Limits limits,
                     const search::Signals& signals) {
    searcher.clear();
    if (record.mate > 0) limits.mate = record.mate;
    limits.start = std::chrono::steady_clock::now();
    search::Report report = searcher.search(Game{record.position}, limits, signals);
    if (signals.stop) throw Error("the suite was stopped");
    return report;
}

/// Adds one answer to the score, and tells whether it is right.
bool add_answer(const EpdRecord& record, const search::Report& report, SuiteResult& score) {
    const bool is_solved = is_solution(record, report.best_move(), report.best().score);
    ++score.problems;
    if (is_solved) ++score.solved;
    if (record.mate) ++score.mate_problems;
    if (sees_mate(record, report.best().score)) ++score.mates_seen;
    score.points += points_for(record, report.best_move());
    score.most_points += most_points_of(record);
    return is_solved;
}

void print_share(std::string_view what, std::int64_t part, std::int64_t whole, const Print& print) {
    if (whole == 0) return;
    const double share = static_cast<double>(part) / static_cast<double>(whole);
    print(fmt::format("{}: {} of {} ({:.1f}%)", what, part, whole, 100 * share));
}

}  // namespace

SuiteResult run_test_suite(search::Searcher& searcher, std::span<const EpdRecord> suite,
                           const search::Limits& limits, const Print& print, const search::Signals& signals) {
    const auto problems = std::ranges::count_if(suite, is_problem);
    if (problems == 0) throw Error("no position in the suite has bm, am, dm or points");
    searcher.prepare();
    const Stopwatch watch;
    SuiteResult score;
    for (const EpdRecord& record : suite) {
        if (!is_problem(record)) continue;
        const search::Report report = solve(searcher, record, limits, signals);
        const bool is_solved = add_answer(record, report, score);
        print(fmt::format("{:4}/{} {:4} {}{}", score.problems, problems, is_solved ? "ok" : "MISS",
                          describe_answer(record, report),
                          is_solved ? "" : ", wanted" + expectation_of(record)));
    }
    print(fmt::format("Time: {:.1f} s", watch.seconds()));
    if (problems < std::ssize(suite))
        print(fmt::format("Skipped for lack of an answer: {}", std::ssize(suite) - problems));
    print_share("Mates seen at any length", score.mates_seen, score.mate_problems, print);
    print_share("Points", score.points, score.most_points, print);
    print_share("Solved", score.solved, score.problems, print);
    return score;
}

}  // namespace ivory::tools
