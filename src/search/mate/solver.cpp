#include "search/mate/solver.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "chess/rules.hpp"

namespace ivory::search {

MateSolver::MateSolver(Tier tier, const Game& game, const Problem& problem, NodeBudget& budget)
    : game_(game),
      max_plies_(problem.max_plies),
      wanted_keys_(std::min(problem.wanted_keys, problem.moves.size())),
      prover_(IVORY_FOR_TIER(tier, make_mate_prover)(game, problem.max_plies, budget)) {
    for (const Move move : problem.moves) choices_.push_back({move});
}

void MateSolver::run() {
    while (deepen()) {
    }
}

bool MateSolver::deepen() try {
    if (is_finished()) return false;
    if (plies_ % 2 == 1) {
        look_for_keys();
        nodes_by_moves_.push_back(nodes());
    } else if (lines_.empty()) {
        look_for_defence();
    }
    if (lines_.size() >= wanted_keys_) max_plies_ = plies_;
    ++plies_;
    return true;
} catch (const ProofInterrupted&) {
    return false;
}

void MateSolver::prefer(Move move) {
    const auto choice = std::ranges::find(choices_, move, &Choice::move);
    if (choice != choices_.end()) std::rotate(choices_.begin(), choice, choice + 1);
}

void MateSolver::look_for_keys() {
    for (auto choice = choices_.begin(); choice != choices_.end() && lines_.size() < wanted_keys_;) {
        if (choice->fails_within < plies_ &&
            prover_->is_mated(game_.position().after(choice->move), plies_ - 1)) {
            lines_.push_back(line_of(choice->move, plies_));
            choice = choices_.erase(choice);
        } else {
            choice++->fails_within = plies_;
        }
    }
}

void MateSolver::look_for_defence() {
    for (const Choice& choice : choices_) {
        if (!prover_->shortest_mate(game_.position().after(choice.move), plies_ - 1))
            return prefer(choice.move);
    }
    std::vector<Line> lines;
    for (const Choice& choice : choices_) lines.push_back(line_of(choice.move, plies_));
    std::ranges::stable_sort(lines, std::greater{}, &Line::value);
    lines_ = std::move(lines);
}

/// Follows a proved mate: the attacker takes the shortest way, and the defender the longest.
Line MateSolver::line_of(Move first, int max_plies) {
    std::vector<Move> moves;
    Position position = game_.position();
    const auto play = [&](Move move) {
        moves.push_back(move);
        position = position.after(move);
    };
    play(first);
    int plies_left = max_plies - 1;
    if (plies_left % 2 == 1) {
        const Mate mate = prover_->shortest_mate(position, plies_left);
        play(mate.move);
        plies_left = mate.plies - 1;
    }
    while (plies_left > 0) {
        Move defence;
        Mate longest;
        for (const Move move : legal_moves(position)) {
            const Mate mate = prover_->shortest_mate(position.after(move), plies_left - 1);
            if (mate.plies <= longest.plies) continue;
            defence = move;
            longest = mate;
        }
        assert(longest.plies == plies_left - 1);
        play(defence);
        play(longest.move);
        plies_left = longest.plies - 1;
    }
    const int plies = static_cast<int>(moves.size());
    const Value value = plies % 2 == 1 ? Value::mate_in(plies) : Value::mated_in(plies);
    return for_display(
        {.score = {}, .depth = plies, .selective_depth = plies, .moves = std::move(moves), .value = value},
        game_);
}

double MateSolver::projected_nodes(int plies) const {
    constexpr double usual_growth = 30;
    const std::size_t done = nodes_by_moves_.size();
    const auto nodes_for = [&](std::size_t moves) {
        return moves == 0 ? 1 : static_cast<double>(nodes_by_moves_[moves - 1] + 1);
    };
    const double growth = done < 2 ? usual_growth : nodes_for(done) / nodes_for(done - 1);
    const int moves_left = (plies + 1) / 2 - static_cast<int>(done);
    return nodes_for(done) * std::pow(growth, moves_left);
}

}  // namespace ivory::search
