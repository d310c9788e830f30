#pragma once

#include "search/pruning.hpp"

namespace ivory::search::IVORY_TIER {

IVORY_TUNABLE(qs_futility_margin, 140, 50, 400);
IVORY_TUNABLE(qs_see_margin, 42, 0, 120);
IVORY_TUNABLE(qs_units_per_centipawn, 2, 1, 8);
IVORY_TUNABLE(qs_max_moves, 3, 2, 6);

[[gnu::always_inline]] inline MovePruning prune_capture(const Visit& visit, Move move,
                                                        const MovePicker& picker) {
    // Until some move avoids mate, every one must be tried.
    if (visit.best_value.is_loss()) return {};
    const Node& node = visit.node;
    const Value futility_value = node.eval.value + qs_futility_margin;
    const Value alpha = visit.window.alpha;
    const bool is_recapture = node.before(1).move_is_noisy && node.before(1).move.to() == move.to();
    // SEE pruning: a capture that loses material will not raise alpha.
    if (node.in_check || futility_value > alpha || alpha.is_decisive() || is_recapture ||
        !is_on("futility (delta) pruning")) {
        return {.skips_move = rule_if(!fast::see_ge(node.position, move, -qs_see_margin), "SEE pruning")};
    }
    // Futility (delta) pruning: far below alpha, a capture must win enough to close the gap, or check safely.
    if (fast::see_ge(node.position, move, 1 + (alpha - futility_value) / qs_units_per_centipawn)) return {};
    if (picker.gives_check(move) && fast::see_ge(node.position, move, -qs_see_margin)) return {};
    return {.skips_move = "futility (delta) pruning", .assumed = midway(futility_value, alpha)};
}

/// After a move has been searched. Returns whether all the rest are pruned.
[[gnu::always_inline]] inline bool prune_later_captures(const Visit& visit, MovePicker& picker) {
    if (visit.best_value.is_loss()) return false;
    // Move count pruning: the likeliest captures came first, so the rest seldom do better.
    if (visit.move_count >= qs_max_moves && applies("move count pruning")) return true;
    // Quiet evasion pruning: once a move has escaped mate, only captures are tried.
    if (visit.node.in_check && is_on("quiet evasion pruning")) {
        trace_skipped_quiets("quiet evasion pruning", visit.node);
        picker.skip_quiets();
    }
    return false;
}

/// Quiescence overstates its cutoffs, so their values are pulled toward beta.
constexpr Value fail_firm(Value value, Value beta) {
    return value.is_decisive() || beta.is_decisive() ? value : midway(value, beta);
}

inline bool tt_shows_mate(const Visit& visit) {
    return visit.tt_value().is_mate() && visit.tt.bounds(Value::draw(), visit.node.ply) && trusts_tt(visit);
}

/// TT mate extension: captures alone would not find the TT's mate again, so the PV goes on with a full ply.
inline Value AlphaBeta::follow_mate(const Visit& visit) {
    Node& node = visit.node;
    trace_rule("TT mate extension", Effect::searches_node_again, node);
    const Value value = search<NodeType::pv>(node, visit.window, 1);
    if (value.is_mate() || !is_on("TT cutoff")) return value;
    // The entries below were overwritten. The mate stands without its line, or it would fail high in every
    // null window and be lost in every re-search.
    node.pv.clear();
    return cut_by("TT cutoff", node, visit.tt_value());
}

/// Quiescence search: at depth 0, captures and check evasions are played until the position is quiet.
template <NodeType type>
Value AlphaBeta::quiescence(Node& node, Window window) {
    trace_entry(node, window, 0);
    if (const Cutoff cutoff = enter_node<type>(node, window)) return cutoff.end(node);
    Visit visit{node, window, 0};
    visit.tt = probe_tt<type>(node);
    if (type == NodeType::non_pv && tt_decides(visit) && is_on("TT cutoff"))
        return cut_by("TT cutoff", node, visit.tt_value());
    if (type == NodeType::pv && tt_shows_mate(visit) && is_on("TT mate extension")) return follow_mate(visit);

    node.eval = static_eval(node, visit.tt);
    // Stand pat: when not in check the mover need not capture, so the evaluation is a lower bound.
    if (!node.in_check) {
        const Value stand_pat = visit.tt_adjusted_eval();
        if (window.fails_high(stand_pat)) {
            if (!visit.tt) store_tt(node, Move{}, Value::draw(), 0, Bound::none);
            return cut_by("stand pat", node, fail_firm(stand_pat, window.beta));
        }
        if (stand_pat > window.alpha) trace_rule("stand pat", Effect::raises_alpha, node);
        visit.best_value = stand_pat;
        visit.window.alpha = std::max(window.alpha, stand_pat);
    }

    MovePicker picker{node, history_, visit.tt.move(),
                      node.in_check ? MovePicker::Scope::all : MovePicker::Scope::noisy};
    if (node.in_check) node.threatened = picker.threatened();
    while (const Move move = picker.next()) {
        const MovePruning pruning = prune_capture(visit, move, picker);
        trace_turn(node, move, pruning.skips_move);
        if (pruning.skips_move) {
            visit.best_value = std::max(visit.best_value, pruning.assumed);
            continue;
        }
        prefetch_children(node, move, picker);
        ++visit.move_count;
        const Value value = -quiescence<type>(make_move(node, move), -visit.window);
        if (stopped_) return Value::draw();
        update_best<type>(visit, move, value);
        if (visit.window.fails_high(value) || prune_later_captures(visit, picker)) break;
    }
    if (node.in_check && visit.move_count == 0) return cut_by("checkmate", node, Value::mated_in(node.ply));

    const bool fails_high = window.fails_high(visit.best_value);
    if (fails_high) visit.best_value = fail_firm(visit.best_value, window.beta);
    store_tt(node, visit.best_move, visit.best_value, 0, fails_high ? Bound::lower : Bound::upper);
    return result_of(visit);
}

}  // namespace ivory::search::IVORY_TIER
