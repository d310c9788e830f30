#pragma once

#include "eval/endgames.hpp"
#include "search/search_steps.hpp"

namespace ivory::search::IVORY_TIER {

IVORY_TUNABLE(fifty_move_scale, 210, 110, 400);

/// The evaluator's value, from the TT if it is there, shrunk as the fifty-move rule nears, plus the
/// correction history's.
[[gnu::always_inline]] inline StaticEval AlphaBeta::static_eval(const Node& node, TTEntry tt) {
    if (node.in_check) return {};
    // A known endgame's value is neither scaled nor corrected, which would only blur its measure of progress.
    if (eval::may_be_known_endgame(node.position)) [[unlikely]] {
        if (const std::optional<Value> known = eval::known_endgame_value(node.position))
            return {*known, 0, *known, true};
    }
    const int correction = corrections_.correction(node);
    const Value raw =
        tt ? tt.raw_eval()
           : eval::scaled_if_drawish(node.position, evaluator_.evaluate(node.frame, node.position));
    const int clock = std::min(node.position.halfmove_clock(), fifty_move_plies);
    return {raw, correction,
            Value::estimate(raw.value() * (fifty_move_scale - clock) / fifty_move_scale + correction)};
}

/// Sets the node's `eval`, and saves a new one in the TT.
[[gnu::always_inline]] inline void AlphaBeta::evaluate_node(Node& node, TTEntry tt) {
    // The entries after the TT move and the null move are needed next, and load while the network runs.
    if (tt.move()) tt_.prefetch(likely_tt_key_after(node.position, tt.move()));
    tt_.prefetch(likely_tt_key_after_null_move(node.position));
    node.eval = static_eval(node, tt);
    if (!node.in_check && !tt) store_tt(node, Move{}, Value::draw(), 0, Bound::none);
}

/// Tells `trace` what the search is about to find at the node, before any rule can cut it.
[[gnu::always_inline]] inline void AlphaBeta::trace_entry(const Node& node, Window window, Depth depth,
                                                          Move excluded) {
    if constexpr (is_traced) Tracer::current().enter(node);
    if (!is_traced || !Tracer::current().follows(node)) return;
    const TTEntry tt = tt_.probe(tt_key(node.position));
    const Value eval = excluded ? node.eval.value : static_eval(node, tt).value;
    Tracer::current().record(
        node,
        TraceStep::Entry{depth, window, node.in_check ? std::nullopt : std::optional{eval}, tt, excluded});
}

/// Improving: whether the mover's static evaluation has risen since its previous move.
inline bool AlphaBeta::is_improving(const Node& node) {
    if (node.in_check) return false;
    for (const int plies : {2, 4}) {
        if (node.ply >= plies && !node.before(plies).in_check)
            return node.eval.value > node.before(plies).eval.value;
    }
    return true;
}

/// How much the last move raised the static evaluation for its maker; 0 after a null move or around a check.
inline int last_move_gain(const Node& node) {
    const Node& parent = node.before(1);
    return node.in_check || parent.in_check || !parent.move ? 0 : -node.eval.value - parent.eval.value;
}

}  // namespace ivory::search::IVORY_TIER
