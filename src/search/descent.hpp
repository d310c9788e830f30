#pragma once

// How deep each move is searched.

#include "search/conclusion.hpp"
#include "search/pruning.hpp"

namespace ivory::search::IVORY_TIER {

IVORY_TUNABLE(singular_depth, 6, 4, 9);
IVORY_TUNABLE(singular_margin_in_16ths, 18, 8, 48);
IVORY_TUNABLE(double_extension_margin, 14, 0, 60);
IVORY_TUNABLE(triple_extension_margin, 110, 40, 240);

/// Singular extension: if all other moves fall well short of the table's, much hangs on it.
template <NodeKind kind>
[[gnu::always_inline]] inline AlphaBeta::Extension AlphaBeta::extend(Visit& visit, Move move) {
    const Entry entry = visit.entry;
    if (kind == NodeKind::root || visit.depth < singular_depth || move != entry.move() ||
        entry.depth() < visit.depth - 3 || !includes(entry.bound(), Bound::lower) ||
        visit.table_score().is_decisive() || visit.node.ply >= 2 * root_depth_) {
        return {};
    }
    const Value mark = visit.table_score() - visit.depth * singular_margin_in_16ths / 16;
    const Value others =
        search<NodeKind::scout>(visit.node, Window::below(mark), (visit.depth - 1) / 2, visit.expect, move);

    if (others < mark) {
        // Double and triple extensions: the wider the gap, the more surely the move is forced.
        if (kind != NodeKind::scout || mark - others <= double_extension_margin) return {1, {}};
        return {mark - others > triple_extension_margin && !visit.table_move_is_noisy() ? 3 : 2, {}};
    }
    // Multi-cut: with a second move that reaches beta, one of them will hold.
    if (kind == NodeKind::scout && visit.window.closes_on(others) && !others.is_decisive())
        return {0, others};
    // Negative extension: with rivals this close, the move deserves less than its share.
    return {visit.window.closes_on(visit.table_score()) || visit.expects_cutoff() ? -2 : 0, {}};
}

IVORY_TUNABLE(reduction_at_cutoffs, 1800, 500, 3000);
IVORY_TUNABLE(reduction_not_improving, 800, 0, 1500);
IVORY_TUNABLE(reduction_after_noisy_best, 900, 0, 1500);
IVORY_TUNABLE(reduction_after_easy_replies, 800, 0, 1500);
IVORY_TUNABLE(last_careful_ply, 3, 0, 6);
IVORY_TUNABLE(relief_for_principal, 1000, 0, 2000);
IVORY_TUNABLE(relief_for_former_principal, 1000, 0, 2000);
IVORY_TUNABLE(relief_for_deep_entry, 700, 0, 1500);
IVORY_TUNABLE(relief_for_check, 900, 0, 1500);
IVORY_TUNABLE(relief_for_noisy, 500, 0, 1500);
IVORY_TUNABLE(relief_per_correction, 6, 0, 16);
IVORY_TUNABLE(quiet_history_per_reduction, 9, 4, 20);
IVORY_TUNABLE(noisy_history_per_reduction, 6, 3, 20);

/// Late-move reduction, for a move just made: more where a surprise is unlikely, less where it would matter.
template <NodeKind kind>
[[gnu::always_inline]] inline Depth reduction_for(const Visit& visit, const Candidate& candidate) {
    const Node& child = visit.node.child();
    int parts = candidate.base_reduction;
    if (visit.expects_cutoff()) parts += reduction_at_cutoffs;
    if (!visit.improving) parts += reduction_not_improving;
    if (visit.table_move_is_noisy()) parts += reduction_after_noisy_best;
    if (child.cutoffs > 2) parts += reduction_after_easy_replies;
    if (kind != NodeKind::scout) parts -= relief_for_principal;
    if (visit.node.was_principal) parts -= relief_for_former_principal;
    if (visit.entry.depth() >= visit.depth) parts -= relief_for_deep_entry;
    if (child.in_check) parts -= relief_for_check;
    parts -= relief_per_correction * std::abs(visit.node.correction);
    parts -= candidate.is_quiet ? candidate.history / quiet_history_per_reduction
                                : candidate.history / noisy_history_per_reduction + relief_for_noisy;
    // A sacrifice looks bad until its point is reached, and one near the root decides the move.
    if (kind == NodeKind::root) parts = std::min(parts, 0);
    if (visit.node.ply <= last_careful_ply) parts /= 2;
    return (child.in_check ? std::min(parts, whole_ply) : parts) / whole_ply;
}

IVORY_TUNABLE(deeper_margin, 45, 10, 100);
IVORY_TUNABLE(shallower_margin, 10, 0, 30);

/// Re-search: a reduced move that beats alpha may matter after all, so it is searched again: deeper if it did
/// so by far, shallower if barely.
template <NodeKind kind>
[[gnu::always_inline]] inline Value AlphaBeta::scout_reduced(Visit& visit, const Candidate& candidate,
                                                             Depth& depth) {
    Node& node = visit.node;
    const Window test = -Window::above(visit.window.alpha);
    const Depth reduced = std::max(1, std::min(depth - reduction_for<kind>(visit, candidate), depth + 1));
    node.reduction = depth - reduced;
    Value score = -search<NodeKind::scout>(node.child(), test, reduced, Expect::cutoff);
    node.reduction = 0;
    if (score <= visit.window.alpha || reduced >= depth || stopped_) return score;

    depth += int{score > visit.best_score + deeper_margin + 2 * depth} -
             int{score < visit.best_score + shallower_margin};
    if (reduced < depth) score = -search<NodeKind::scout>(node.child(), test, depth, ~visit.expect);
    if (candidate.is_quiet && !stopped_ && (score <= visit.window.alpha || visit.window.closes_on(score))) {
        history_.reward_continuations(node, candidate.move,
                                      score <= visit.window.alpha ? -malus(depth) : bonus(depth));
    }
    return score;
}

/// Principal variation search: after the first move, a null window shows cheaply that each is no better.
template <NodeKind kind>
[[gnu::always_inline]] inline Value AlphaBeta::search_child(Visit& visit, const Candidate& candidate,
                                                            Depth depth) {
    Node& child = play(visit.node, candidate.move);
    visit.node.move_count = visit.move_count;
    if (kind == NodeKind::scout || visit.move_count > 1) {
        const bool is_late = visit.depth >= 2 && visit.move_count > (kind == NodeKind::root ? 3 : 1);
        const Value score = is_late ? scout_reduced<kind>(visit, candidate, depth)
                                    : -search<NodeKind::scout>(child, -Window::above(visit.window.alpha),
                                                               depth, ~visit.expect);
        if (kind == NodeKind::scout || score <= visit.window.alpha) return score;
    }
    // A mate that the table knows must be followed to its end, or its line would be cut off at the horizon.
    if (candidate.move == visit.entry.move() && visit.table_score().is_mate()) depth = std::max(depth, 1);
    return -search<NodeKind::principal>(child, -visit.window, depth);
}

}  // namespace ivory::search::IVORY_TIER
