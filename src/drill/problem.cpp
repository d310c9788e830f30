#include "drill/problem.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <span>
#include <utility>

#include "formats/game_file.hpp"
#include "notation/encoding.hpp"
#include "review/error_lines.hpp"
#include "review/people.hpp"

namespace ivory::drill {
namespace {

using formats::GameTree;
using formats::NodeId;

std::string source_of(const GameTree& tree) {
    const formats::GameSummary game = formats::summary_of(0, tree);
    const auto is_known = [](const std::string& text) { return !text.empty() && !text.starts_with('?'); };
    if (!game.chapter.empty()) return game.chapter;
    if (!is_known(game.white) || !is_known(game.black)) return is_known(game.event) ? game.event : "";
    return fmt::format("{} - {}{}", game.white, game.black, is_known(game.date) ? ", " + game.date : "");
}

/// The line that goes on from `branch` by first children. It has no solution if `side` has no move in it.
Problem line_from(const GameTree& tree, NodeId branch, Colour side) {
    Problem problem{.kind = Kind::line, .lead_in = tree.game_to(branch), .source = source_of(tree)};
    for (NodeId node = branch; !tree[node].children.empty(); node = tree[node].children.front()) {
        const std::span<const NodeId> choices = tree[node].children;
        const Move move = tree[choices.front()].move;
        if (!move) break;
        if (problem.solver() != side) {
            problem.lead_in.play(move);
            continue;
        }
        if (problem.solution.size() % 2 == 0) {
            for (const NodeId other : choices.subspan(1))
                problem.alternatives.push_back({problem.solution.size(), tree[other].move});
        }
        problem.solution.push_back(move);
    }
    if (!problem.solution.empty() && problem.solution.size() % 2 == 0) problem.solution.pop_back();
    return problem;
}

}  // namespace

Key Problem::identity() const {
    const Key question = lead_in.position().key();
    if (kind != Kind::line) return question;
    return question ^ std::rotl(review::continued(lead_in, solution).position().key(), 1);
}

Problem mistake_at(const review::Review& review, std::size_t ply, const GameTree& tree) {
    const std::vector<Move>& best = review.positions[ply].best_line;
    return {.kind = Kind::mistake,
            .lead_in = review::continued(Game{review.game.start()}, review.game.moves().first(ply)),
            .solution = best.empty() ? best : std::vector{best.front()},
            .mistake = review.game.moves()[ply],
            .verdict = review.verdict(ply),
            .source = source_of(tree)};
}

bool prepare(Problem& problem, const review::Review& review, std::optional<int> rating,
             search::Searcher& searcher, const search::Signals& signals) {
    constexpr double least_expected_score = 0.25;
    constexpr double least_chance = 0.02;
    if (problem.solution.empty()) {
        search::Limits limits;
        limits.nodes = 50'000;
        problem.solution = {searcher.search(problem.lead_in, limits, signals).best_move()};
    }
    const Move best = problem.solution.front();
    if (!best || best == problem.mistake) return false;

    const std::size_t ply = problem.lead_in.moves().size();
    const double expected =
        problem.solver() == Colour::white ? review.expected(ply) : 1 - review.expected(ply);
    if (!rating) rating = review.ratings[index(problem.solver())];
    problem.is_fair = expected >= least_expected_score &&
                      review::chance_of_finding(best, review.game, ply, rating) >= least_chance;
    return true;
}

Problem puzzle_at(const formats::PuzzleReader& row) {
    const Game game = row.game();
    const std::span<const Move> moves = game.moves().first(game.moves().size() / 2 * 2);
    const std::string rating = row.rating() ? fmt::format(", rated {}", *row.rating()) : "";
    return {.lead_in = review::continued(Game{game.start()}, moves.first(1)),
            .solution = {moves.begin() + 1, moves.end()},
            .source = notation::terminal_safe(fmt::format("Puzzle {}{}", row.id(), rating))};
}

std::vector<Problem> lines_of(const GameTree& tree, Colour side) {
    std::vector<Problem> lines;
    for (const NodeId node : tree.nodes()) {
        if (node != GameTree::root && tree[tree[node].parent].children.front() == node) continue;
        Problem line = line_from(tree, node, side);
        if (!line.solution.empty()) lines.push_back(std::move(line));
    }
    return lines;
}

}  // namespace ivory::drill
