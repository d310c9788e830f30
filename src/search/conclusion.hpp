#pragma once

// Keeping what a node's search has found, and learning from it.

#include <utility>

#include "search/alpha_beta.hpp"

namespace ivory::search::IVORY_TIER {

IVORY_TUNABLE(first_contented_depth, 3, 2, 6);
IVORY_TUNABLE(last_contented_depth, 13, 8, 18);

template <NodeKind kind>
[[gnu::always_inline]] inline void AlphaBeta::consider(Visit& visit, Move move, Value score) {
    visit.best_score = std::max(visit.best_score, score);
    if (score <= visit.window.alpha) return;
    visit.best_move = move;
    if constexpr (kind != NodeKind::scout) {
        visit.node.best_line.assign(move, visit.node.child().best_line);
        if (visit.window.closes_on(score)) return;
        visit.window.alpha = score;
        // Contentment: with one improvement found, another is less likely.
        const bool is_content = visit.depth >= first_contented_depth && visit.depth <= last_contented_depth;
        if (kind == NodeKind::principal && is_content && !score.is_decisive()) --visit.depth;
    }
}

inline RootMove* AlphaBeta::root_move(Move move) const {
    const auto found = std::ranges::find(root_moves_, move, &RootMove::move);
    return found == root_moves_.end() ? nullptr : &*found;
}

inline void AlphaBeta::note_at_root(const Visit& visit, Move move, Value score) {
    RootMove& noted = *root_move(move);
    noted.nodes += nodes_ - std::exchange(nodes_at_last_root_move_, nodes_);
    if (visit.move_count > 1 && score <= visit.window.alpha) return;

    noted.rank = score;
    Line& line = noted.line;
    line.value = std::clamp(score, visit.window.alpha, visit.window.beta);
    line.bound = visit.window.bound_of(score);
    line.depth = root_depth_;
    line.selective_depth = selective_depth_;
    // A search that fails low finds no line, so the last one stays.
    if (line.bound == Bound::upper) return;
    const std::span<const Move> replies = visit.node.child().best_line.moves();
    line.moves.assign(1, move);
    line.moves.insert(line.moves.end(), replies.begin(), replies.end());
}

IVORY_TUNABLE(bonus_per_ply, 190, 80, 400);
IVORY_TUNABLE(largest_bonus, 1600, 800, 3000);
IVORY_TUNABLE(malus_per_ply, 200, 80, 400);
IVORY_TUNABLE(largest_malus, 1200, 600, 3000);
IVORY_TUNABLE(decisive_cutoff_margin, 90, 30, 200);

inline int bonus(Depth depth) { return std::min(bonus_per_ply * depth, largest_bonus); }
inline int malus(Depth depth) { return std::min(malus_per_ply * depth, largest_malus); }

/// The best move gains, and those tried before it lose.
inline void AlphaBeta::learn_from_best_move(const Visit& visit) {
    const Node& node = visit.node;
    const Depth depth = visit.depth + int{visit.best_score > visit.window.beta + decisive_cutoff_margin};
    if (node.position.is_noisy(visit.best_move)) {
        history_.reward_noisy(node, visit.best_move, bonus(depth));
    } else if (visit.depth > 3 || !visit.quiet_failures.moves().empty()) {
        history_.reward_quiet(node, visit.best_move, bonus(depth));
        for (const Move move : visit.quiet_failures.moves()) history_.reward_quiet(node, move, -malus(depth));
    }
    for (const Move move : visit.noisy_failures.moves()) history_.reward_noisy(node, move, -malus(depth));
}

IVORY_TUNABLE(surprise_margin, 80, 20, 200);
IVORY_TUNABLE(surprising_depth, 6, 3, 10);
IVORY_TUNABLE(surprising_move_count, 9, 4, 16);

/// Countermove bonus: nothing answers the last move, so it gains: the more, the less that was foreseen.
[[gnu::always_inline]] inline void AlphaBeta::learn_from_failure(const Visit& visit) {
    const Node& node = visit.node;
    const Node& parent = node.before(1);
    if (!parent.move || parent.move_is_noisy) return;
    const int surprises = int{visit.expects_cutoff()} + int{visit.depth >= surprising_depth} +
                          int{parent.move_count >= surprising_move_count} +
                          int{!node.in_check && visit.best_score <= node.evaluation - surprise_margin} +
                          int{!parent.in_check && -visit.best_score >= parent.evaluation + surprise_margin};
    if (surprises > 0) history_.reward_quiet(parent, parent.move, bonus(visit.depth) * surprises / 3);
}

[[gnu::always_inline]] inline void AlphaBeta::remember(const Visit& visit, Move move, Value score,
                                                       Depth depth, Bound bound) {
    table_.store(visit.position().key(), {move, score.nearer_by(visit.node.ply), visit.raw_evaluation, depth,
                                          bound, visit.node.was_principal});
}

/// Whether the result shows an error of the evaluation, which is not meant to foresee captures or mates.
inline bool corrects_evaluation(const Visit& visit) {
    if (visit.node.in_check || (visit.best_move && visit.position().is_noisy(visit.best_move))) return false;
    return includes(visit.bound(), visit.best_score > visit.node.evaluation ? Bound::lower : Bound::upper);
}

template <NodeKind kind>
[[gnu::always_inline]] inline Value AlphaBeta::conclude(Visit& visit) {
    Node& node = visit.node;
    if (visit.move_count == 0) {
        if (visit.excluded) return visit.window.alpha;
        return node.in_check ? Value::mated_in(node.ply) : Value::draw();
    }

    const Bound bound = visit.bound();
    if (visit.best_move) {
        learn_from_best_move(visit);
    } else if (!visit.excluded) {
        learn_from_failure(visit);
    }
    if (bound == Bound::lower) {
        ++node.cutoffs;
        // Killer: what refutes one move often refutes its siblings.
        if (!node.position.is_noisy(visit.best_move)) node.killer = visit.best_move;
        // Damping: a shallow search overstates its cutoffs, so the score is drawn toward beta.
        if (kind == NodeKind::scout && !visit.best_score.is_decisive() && !visit.window.beta.is_decisive()) {
            visit.best_score = visit.best_score - (visit.best_score - visit.window.beta) / (visit.depth + 1);
        }
    }
    if (visit.excluded) return visit.best_score;

    if (corrects_evaluation(visit)) corrections_.learn(node, visit.best_score - node.evaluation, visit.depth);
    // The root may have been searched without some of its moves.
    if (kind != NodeKind::root) remember(visit, visit.best_move, visit.best_score, visit.depth, bound);
    return visit.best_score;
}

}  // namespace ivory::search::IVORY_TIER
