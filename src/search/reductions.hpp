#pragma once

// Reductions, and the principal variation search that corrects them by re-searching.

#include "search/history_updates.hpp"

namespace ivory::search::IVORY_TIER {

IVORY_TUNABLE(hindsight_extension_plies, 3, 1, 6);
IVORY_TUNABLE(hindsight_reduction_plies, 2, 1, 5);
IVORY_TUNABLE(hindsight_margin, 83, 20, 250);

/// Hindsight: a reduced move gets a ply back if the evaluation rose, and loses another if it fell far.
[[gnu::always_inline]] inline Depth AlphaBeta::depth_in_hindsight(const Visit& visit) {
    const Depth reduction = visit.node.before(1).reduction;
    const int gain = last_move_gain(visit.node);
    if (reduction >= hindsight_extension_plies && gain >= 0)
        return visit.depth + adjusted_by("hindsight extension", visit.node, 1);
    if (reduction >= hindsight_reduction_plies && visit.depth >= 2 && gain < -hindsight_margin)
        return visit.depth + adjusted_by("hindsight reduction", visit.node, -1);
    return visit.depth;
}

// A lower depth does well in fast games, and badly in slow ones.
IVORY_TUNABLE(iir_min_depth, 6, 2, 9);

/// Internal iterative reduction (IIR): a PV or cut node with no TT move has not mattered so far.
template <NodeType type>
[[gnu::always_inline]] inline Depth AlphaBeta::internal_iterative_reduction(const Visit& visit) {
    if (visit.is_all_node<type>() || visit.depth < iir_min_depth || visit.tt.move() || visit.node.follows_pv)
        return 0;
    // A singular search has no TT move because it leaves that out.
    if (visit.excluded) return 0;
    return adjusted_by("internal iterative reduction", visit.node, -1);
}

/// Reductions are summed in 1024ths of a ply, so that small terms can add up.
inline constexpr int lmr_scale = 1024;

IVORY_TUNABLE(lmr_base, 1150, 0, 1800);
IVORY_TUNABLE(lmr_slope, 520, 300, 700);
IVORY_TUNABLE(lmr_slope_not_improving, 720, 400, 950);
IVORY_TUNABLE(lmr_wide_window, 577, 0, 1200);
IVORY_TUNABLE(lmr_main_history_weight, 2252, 1000, 3500);
IVORY_TUNABLE(lmr_continuation_weight, 1110, 500, 1800);
IVORY_TUNABLE(lmr_victim_weight, 14, 0, 32);

/// The base reduction grows with log(depth) * log(move count).
template <NodeType type>
[[gnu::always_inline]] inline Candidate AlphaBeta::candidate_for(const Visit& visit, Move move) const {
    const int logarithms = logarithms_[visit.depth] * logarithms_[visit.move_count];
    Candidate candidate{
        .move = move,
        .is_quiet = !visit.position().is_noisy(move),
        .base_reduction =
            lmr_base + scaled(logarithms, visit.improving ? lmr_slope : lmr_slope_not_improving)};
    if (type != NodeType::non_pv)
        candidate.base_reduction -=
            lmr_wide_window * (visit.window.beta - visit.window.alpha) / root_window_width_;
    if (candidate.is_quiet) {
        const auto [main, continuations, pawns] = history_.quiet_scores(visit.node, move);
        candidate.main_history = main;
        candidate.pruning_history = continuations + pawns;
        candidate.history = (lmr_main_history_weight * main + lmr_continuation_weight * continuations) >> 10;
    } else {
        candidate.pruning_history = history_.noisy_score(visit.node, move);
        candidate.history =
            candidate.pruning_history + lmr_victim_weight * piece_value(visit.position().captured_by(move));
    }
    return candidate;
}

IVORY_TUNABLE(lmr_offset, 800, 0, 1500);
IVORY_TUNABLE(lmr_per_move, 38, 0, 130);
IVORY_TUNABLE(lmr_tt_pv, 2050, 800, 3200);
IVORY_TUNABLE(lmr_pv, 1004, 0, 2000);
IVORY_TUNABLE(lmr_tt_pv_above_alpha, 885, 0, 1600);
IVORY_TUNABLE(lmr_tt_pv_deep_entry, 816, 0, 1600);
IVORY_TUNABLE(lmr_tt_pv_deep_cut_node, 940, 0, 1600);
IVORY_TUNABLE(lmr_correction, 9, 0, 20);
IVORY_TUNABLE(lmr_cut_node, 3400, 1500, 5500);
IVORY_TUNABLE(lmr_cut_node_without_tt_move, 933, 0, 2000);
IVORY_TUNABLE(lmr_noisy_tt_move, 1050, 0, 2000);
IVORY_TUNABLE(lmr_two_cutoffs, 264, 0, 800);
IVORY_TUNABLE(lmr_more_cutoffs, 950, 0, 2000);
IVORY_TUNABLE(lmr_cutoffs_at_all_node, 950, 0, 2000);
IVORY_TUNABLE(lmr_gives_check, 600, 0, 2500);
IVORY_TUNABLE(lmr_evasion, 500, 0, 1500);
IVORY_TUNABLE(lmr_tt_move, 2179, 800, 3500);
IVORY_TUNABLE(lmr_history_share, 100, 40, 220);
IVORY_TUNABLE(lmr_all_node_share, 276, 0, 600);

/// How little a move promises, in 1024ths of a ply. The move has been made.
template <NodeType type>
[[gnu::always_inline]] inline int reduction_of(const Visit& visit, const Candidate& candidate) {
    const Node& node = visit.node;
    int reduction = candidate.base_reduction + lmr_offset - lmr_per_move * visit.move_count;
    if (node.tt_pv) {
        reduction -= lmr_tt_pv + (type != NodeType::non_pv ? lmr_pv : 0);
        if (visit.tt.bound() == Bound::none || visit.tt_value() > visit.window.alpha)
            reduction -= lmr_tt_pv_above_alpha;
        if (visit.tt.depth() >= visit.depth)
            reduction -= lmr_tt_pv_deep_entry + (visit.cut_node ? lmr_tt_pv_deep_cut_node : 0);
    }
    if (visit.cut_node) reduction += lmr_cut_node + (visit.tt.move() ? 0 : lmr_cut_node_without_tt_move);
    if (visit.tt_move_is_noisy()) reduction += lmr_noisy_tt_move;
    if (node.in_check) reduction += lmr_evasion;
    if (node.child().in_check) reduction -= lmr_gives_check;
    // Where the siblings were refuted, this move will be too.
    if (const int cutoffs = node.child().cutoff_count; cutoffs >= 2) {
        reduction += lmr_two_cutoffs + (cutoffs > 2 ? lmr_more_cutoffs : 0) +
                     (visit.is_all_node<type>() ? lmr_cutoffs_at_all_node : 0);
    } else if (candidate.move == visit.tt.move()) {
        reduction -= lmr_tt_move;
    }
    // A large correction shows a position that the evaluation does not understand.
    reduction -= lmr_correction * std::abs(node.eval.correction);
    reduction -= scaled(candidate.history, lmr_history_share);
    if (visit.is_all_node<type>()) reduction += reduction * lmr_all_node_share / (256 * (visit.depth + 1));
    return reduction;
}

IVORY_TUNABLE(lmr_deeper_margin, 33, 10, 100);
IVORY_TUNABLE(lmr_shallower_margin, 11, 0, 20);
IVORY_TUNABLE(lmr_max_extension, 2, 0, 3);
IVORY_TUNABLE(lmr_success_bonus, 1334, 0, 2400);

/// Late move reductions (LMR): a move late in the order is seldom best, so it is first searched less deep,
/// with a null window. If it beats alpha it is re-searched at `depth`, which is first raised a ply if it beat
/// the best value by far, and lowered a ply if barely.
template <NodeType type>
[[gnu::always_inline]] inline Value AlphaBeta::lmr_search(const Visit& visit, const Candidate& candidate,
                                                          Depth& depth) {
    Node& node = visit.node;
    const Window window = -Window::null_above(visit.window.alpha);
    const Depth plies = std::max(reduction_of<type>(visit, candidate) / lmr_scale, -lmr_max_extension);
    const Depth wanted = std::max(1, depth - plies) + int{type != NodeType::non_pv};
    node.reduction = -adjusted_by("late move reduction", node, candidate.move, wanted - depth);
    const Depth reduced = depth - node.reduction;
    Value value = -search<NodeType::non_pv>(node.child(), window, reduced, true);
    node.reduction = 0;
    if (value <= visit.window.alpha || stopped_) return value;

    const Depth change = int{reduced < depth && value > visit.best_value + lmr_deeper_margin} -
                         int{value < visit.best_value + lmr_shallower_margin};
    depth += adjusted_by(change > 0 ? RuleName{"deeper re-search"} : RuleName{"shallower re-search"}, node,
                         candidate.move, change);
    if (reduced < depth) {
        trace_rule("it beat alpha while reduced", Effect::searches_move_again, node, candidate.move);
        value = -search<NodeType::non_pv>(node.child(), window, depth, !visit.cut_node);
    }
    if (candidate.is_quiet && !stopped_)
        history_.update_continuations(node, candidate.move, lmr_success_bonus);
    return value;
}

IVORY_TUNABLE(first_move_without_tt_move, 1127, 0, 2200);
IVORY_TUNABLE(first_move_one_ply, 4800, 2500, 7000);
IVORY_TUNABLE(first_move_two_plies, 5300, 3500, 8000);

/// First move reduction: even the first move of a non-PV node loses a ply or two if it promises very little.
[[gnu::always_inline]] inline Depth first_move_reduction(const Visit& visit, const Candidate& candidate,
                                                         Depth depth) {
    if (depth <= 0) return 0;
    const int reduction =
        reduction_of<NodeType::non_pv>(visit, candidate) + (visit.tt.move() ? 0 : first_move_without_tt_move);
    const Depth plies =
        int{reduction > first_move_one_ply} + int{reduction > first_move_two_plies && depth > 2};
    return adjusted_by("first move reduction", visit.node, candidate.move, -plies);
}

/// Principal variation search (PVS): makes the move and searches it. Only a PV node's first move, and any
/// that beats alpha in a null window, gets the full window.
template <NodeType type>
[[gnu::always_inline]] inline Value AlphaBeta::pvs(const Visit& visit, const Candidate& candidate,
                                                   Depth extension) {
    Node& node = visit.node;
    Node& child = make_move(node, candidate.move);
    if (extension == 0) extension = single_reply_extension(node);
    Depth depth = visit.depth - 1 + extension;
    child.extended_plies += std::max(extension, 0);
    node.move_count = visit.move_count;
    node.move_history = candidate.history;
    if (type == NodeType::non_pv || visit.move_count > 1) {
        const bool uses_lmr = visit.depth >= 2 && visit.move_count > 1;
        if (visit.move_count == 1) depth += first_move_reduction(visit, candidate, depth);
        const Value value = uses_lmr
                                ? lmr_search<type>(visit, candidate, depth)
                                : -search<NodeType::non_pv>(child, -Window::null_above(visit.window.alpha),
                                                            depth, !visit.cut_node);
        if (type == NodeType::non_pv || value <= visit.window.alpha) return value;
        trace_rule("principal variation search", Effect::searches_move_again, node, candidate.move);
    }
    // TT move extension: the PV does not drop into quiescence where an earlier search went deeper.
    if (depth <= 0 && candidate.move == visit.tt.move() && visit.tt.depth() > 1)
        depth += adjusted_by("TT move extension", node, candidate.move, 1 - depth);
    return -search<NodeType::pv>(child, -visit.window, depth);
}

}  // namespace ivory::search::IVORY_TIER
