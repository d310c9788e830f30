#pragma once

// Reductions, and the principal variation search that corrects them by re-searching.

#include "search/history_updates.hpp"

namespace ivory::search::IVORY_TIER {

IVORY_TUNABLE(hindsight_margin, 110, 50, 400);

/// The node's depth, once its static evaluation and TT entry are known.
template <NodeType type>
[[gnu::always_inline]] inline Depth AlphaBeta::adjusted_depth(const Visit& visit) {
    Depth depth = visit.depth;
    // Hindsight: a reduced move gets a ply back if the evaluation rose, and loses another if it fell far.
    const Depth reduction = visit.node.before(1).reduction;
    const int gain = last_move_gain(visit.node);
    if (reduction >= 4 && gain > 0) depth += adjusted_by("hindsight extension", visit.node, 1);
    if (reduction >= 1 && depth >= 2 && gain < -hindsight_margin)
        depth += adjusted_by("hindsight reduction", visit.node, -1);
    // Internal iterative reduction (IIR): a PV or cut node with no TT move has not mattered so far.
    if ((type == NodeType::pv || visit.cut_node) && depth >= 2 && !visit.tt.move())
        depth += adjusted_by("internal iterative reduction", visit.node, -1);
    return depth;
}

/// Reductions are summed in 1024ths of a ply, so that small terms can add up.
inline constexpr int lmr_scale = 1024;

IVORY_TUNABLE(lmr_base, 1300, 0, 1500);
IVORY_TUNABLE(lmr_slope, 400, 200, 600);

/// The base reduction grows with log(depth) * log(move count).
[[gnu::always_inline]] inline Candidate AlphaBeta::candidate_for(const Visit& visit, Move move) const {
    const bool is_quiet = !visit.position().is_noisy(move);
    return {move, is_quiet,
            is_quiet ? history_.quiet_score(visit.node, move) : history_.noisy_score(visit.node, move),
            lmr_base + logarithms_[visit.depth] * logarithms_[visit.move_count] * lmr_slope / lmr_scale};
}

IVORY_TUNABLE(lmr_cut_node, 1800, 500, 3000);
IVORY_TUNABLE(lmr_not_improving, 450, 0, 1500);
IVORY_TUNABLE(lmr_noisy_tt_move, 700, 0, 1500);
IVORY_TUNABLE(lmr_cutoff_count, 800, 0, 1500);
IVORY_TUNABLE(lmr_pv, 1200, 0, 2000);
IVORY_TUNABLE(lmr_tt_pv, 1300, 0, 2000);
IVORY_TUNABLE(lmr_tt_pv_below_alpha, 800, 0, 1500);
IVORY_TUNABLE(lmr_deep_tt_entry, 700, 0, 1500);
IVORY_TUNABLE(lmr_killer, 700, 0, 1500);
IVORY_TUNABLE(lmr_evasion, 400, 0, 1500);
IVORY_TUNABLE(lmr_gives_check, 600, 0, 1500);
IVORY_TUNABLE(lmr_after_own_check, 800, 0, 2000);
IVORY_TUNABLE(lmr_near_enemy_king, 800, 0, 1500);
IVORY_TUNABLE(lmr_winning, 1024, 0, 2000);
IVORY_TUNABLE(lmr_known_endgame, 1024, 0, 2000);
IVORY_TUNABLE(lmr_noisy, 1300, 0, 1500);
IVORY_TUNABLE(lmr_correction, 9, 0, 16);
IVORY_TUNABLE(lmr_quiet_history_divisor, 9, 4, 20);
IVORY_TUNABLE(lmr_noisy_history_divisor, 6, 3, 20);
IVORY_TUNABLE(lmr_per_ply, 45, 0, 120);
IVORY_TUNABLE(lmr_usual_ply, 5, 0, 12);
IVORY_TUNABLE(lmr_max_counted_plies, 12, 6, 24);
IVORY_TUNABLE(lmr_halved_to_ply, 1, 0, 6);

/// Late move reductions (LMR): a move late in the order is seldom best, so it is first searched this many
/// plies less deep. A negative result extends it. The move has been made.
template <NodeType type>
[[gnu::always_inline]] inline Depth lmr_reduction(const Visit& visit, const Candidate& candidate) {
    const Node& child = visit.node.child();
    int reduction = candidate.base_reduction;
    if (visit.cut_node) reduction += lmr_cut_node;
    if (!visit.improving) reduction += lmr_not_improving;
    if (visit.tt_move_is_noisy()) reduction += lmr_noisy_tt_move;
    if (child.cutoff_count > 2) reduction += lmr_cutoff_count;
    if (type != NodeType::non_pv) reduction -= lmr_pv;
    if (visit.node.tt_pv) reduction -= lmr_tt_pv;
    if (visit.node.tt_pv && visit.tt.bound() != Bound::none && visit.tt_value() <= visit.window.alpha)
        reduction += lmr_tt_pv_below_alpha;
    if (visit.tt.depth() >= visit.depth) reduction -= lmr_deep_tt_entry;
    if (candidate.move == visit.node.killer) reduction -= lmr_killer;
    if (visit.node.in_check) reduction += lmr_evasion;
    if (child.in_check) reduction -= lmr_gives_check;
    if (visit.node.ply > 0 && visit.node.before(1).in_check) reduction -= lmr_after_own_check;
    const Square enemy_king = child.position.king(child.position.side_to_move());
    if (is_tactical(visit) && king_distance(candidate.move.to(), enemy_king) <= 2)
        reduction -= lmr_near_enemy_king;
    if (is_winning(visit)) reduction -= lmr_winning;
    // Technique, as with queen against rook, needs depth more than breadth.
    if (visit.node.eval.is_known) reduction += lmr_known_endgame;
    reduction -= lmr_correction * std::abs(visit.node.eval.correction);
    reduction -= candidate.is_quiet ? candidate.history / lmr_quiet_history_divisor
                                    : candidate.history / lmr_noisy_history_divisor + lmr_noisy;
    // A move far from the root matters less.
    reduction += lmr_per_ply * (std::min(visit.node.ply, lmr_max_counted_plies) - lmr_usual_ply);
    // Halving the reduction near the root finds sacrifices sooner.
    if (visit.node.ply <= lmr_halved_to_ply) reduction /= 2;
    // A check is reduced by one ply at most.
    return (child.in_check ? std::min(reduction, lmr_scale) : reduction) / lmr_scale;
}

IVORY_TUNABLE(lmr_deeper_margin, 28, 10, 100);
IVORY_TUNABLE(lmr_shallower_margin, 14, 0, 30);

/// Searches a late move reduced, with a null window. If it beats alpha it is re-searched at `depth`, which is
/// first raised a ply if it beat the best value by far, and lowered a ply if barely.
template <NodeType type>
[[gnu::always_inline]] inline Value AlphaBeta::lmr_search(const Visit& visit, const Candidate& candidate,
                                                          Depth& depth) {
    Node& node = visit.node;
    const Window window = -Window::null_above(visit.window.alpha);
    const Depth wanted = std::max(1, std::min(depth - lmr_reduction<type>(visit, candidate), depth + 1));
    node.reduction = -adjusted_by("late move reduction", node, candidate.move, wanted - depth);
    const Depth reduced = depth - node.reduction;
    Value value = -search<NodeType::non_pv>(node.child(), window, reduced, true);
    node.reduction = 0;
    if (value <= visit.window.alpha || reduced >= depth || stopped_) return value;

    const Depth change = int{value > visit.best_value + lmr_deeper_margin + 2 * depth} -
                         int{value < visit.best_value + lmr_shallower_margin};
    depth += adjusted_by(change > 0 ? RuleName{"deeper re-search"} : RuleName{"shallower re-search"}, node,
                         candidate.move, change);
    if (reduced < depth) {
        trace_rule("it beat alpha while reduced", Effect::searches_move_again, node, candidate.move);
        value = -search<NodeType::non_pv>(node.child(), window, depth, !visit.cut_node);
    }
    // The continuation history learns whether the re-search bore the move out.
    if (candidate.is_quiet && !stopped_ && (value <= visit.window.alpha || visit.window.fails_high(value))) {
        history_.update_continuations(node, candidate.move,
                                      value <= visit.window.alpha ? -malus(depth) : bonus(depth));
    }
    return value;
}

/// Principal variation search (PVS): makes the move and searches it. Only a PV node's first move, and any
/// that beats alpha in a null window, gets the full window.
template <NodeType type>
[[gnu::always_inline]] inline Value AlphaBeta::pvs(const Visit& visit, const Candidate& candidate,
                                                   Depth extension) {
    Node& child = make_move(visit.node, candidate.move);
    if (extension == 0) extension = single_reply_extension(visit.node);
    Depth depth = visit.depth - 1 + extension;
    child.extended_plies += std::max(extension, 0);
    visit.node.move_count = visit.move_count;
    if (type == NodeType::non_pv || visit.move_count > 1) {
        const bool uses_lmr = visit.depth >= 2 && visit.move_count > 1;
        const Value value = uses_lmr
                                ? lmr_search<type>(visit, candidate, depth)
                                : -search<NodeType::non_pv>(child, -Window::null_above(visit.window.alpha),
                                                            depth, !visit.cut_node);
        if (type == NodeType::non_pv || value <= visit.window.alpha) return value;
        trace_rule("principal variation search", Effect::searches_move_again, visit.node, candidate.move);
    }
    return -search<NodeType::pv>(child, -visit.window, depth);
}

}  // namespace ivory::search::IVORY_TIER
