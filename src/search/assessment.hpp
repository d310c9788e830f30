#pragma once

// What can be known of a node before any of its moves is tried.

#include "search/conclusion.hpp"

namespace ivory::search::IVORY_TIER {

/// Hash cutoff: a search of this position at least as deep need not be repeated.
template <NodeKind kind>
[[gnu::always_inline]] inline Verdict AlphaBeta::settled_by_table(Visit& visit) {
    // The entry speaks of all the moves, so it says nothing about a search without one.
    if (visit.excluded) return {};
    visit.entry = table_.find(visit.position().key());
    visit.node.was_principal = kind != NodeKind::scout || visit.entry.was_principal();
    if constexpr (kind != NodeKind::scout) return {};

    // The key ignores the fifty-move counter, so an entry is not trusted when that is about to matter.
    constexpr int last_trusted_count = 90;
    const Value score = visit.table_score();
    const bool fails_high = visit.window.closes_on(score);
    const Depth needed = visit.depth + (fails_high && visit.depth > 0 ? 1 : 0);
    if (visit.entry.depth() >= needed && visit.entry.decides(visit.window.beta, visit.node.ply) &&
        visit.position().halfmove_clock() < last_trusted_count) {
        return score;
    }
    return {};
}

IVORY_TUNABLE(fading_plies, 220, 120, 400);

/// The network's value fades as the fifty-move rule nears, and is corrected by its recent errors.
[[gnu::always_inline]] inline void AlphaBeta::evaluate(Visit& visit) {
    Node& node = visit.node;
    visit.node.correction = corrections_.correction(node);
    if (visit.entry) {
        visit.raw_evaluation = visit.entry.evaluation();
    } else {
        visit.raw_evaluation = evaluator_.evaluate(node.frame, node.position);
    }
    const int faded = visit.raw_evaluation.value() *
                      (fading_plies - std::min(node.position.halfmove_clock(), fifty_move_plies)) /
                      fading_plies;
    visit.estimate = node.evaluation = Value::estimate(faded + visit.node.correction);
    if (visit.entry.decides(node.evaluation, node.ply) && !visit.table_score().is_decisive()) {
        visit.estimate = visit.table_score();
    }
}

inline bool is_improving(const Node& node) {
    for (const int plies : {2, 4}) {
        if (node.ply >= plies && !node.before(plies).in_check)
            return node.evaluation > node.before(plies).evaluation;
    }
    return true;
}

IVORY_TUNABLE(swing_weight, 6, 0, 20);
IVORY_TUNABLE(swing_limit, 1000, 200, 2000);
IVORY_TUNABLE(hindsight_margin, 150, 50, 400);

template <NodeKind kind>
[[gnu::always_inline]] inline void AlphaBeta::assess(Visit& visit) {
    Node& node = visit.node;
    node.child().child().cutoffs = 0;
    node.child().killer = Move{};
    if (visit.excluded) {
        visit.estimate = node.evaluation;
        visit.improving = !node.in_check && is_improving(node);
        return;
    }
    // What is likely to be searched first, so that its entry arrives in time.
    if (visit.entry.move()) table_.prefetch(node.position.likely_key_after(visit.entry.move()));
    if (visit.expects_cutoff()) table_.prefetch(node.position.key() ^ zobrist::black_to_move);
    node.correction = 0;
    if (!node.in_check) {
        evaluate(visit);
        visit.improving = is_improving(node);
        if (!visit.entry) remember(visit, Move{}, Value::draw(), 0, Bound::none);
    }

    const Node& parent = node.before(1);
    if (!node.in_check && !parent.in_check && parent.move) {
        // What the last move gained for its maker, as far as the evaluation can tell.
        const int swing = -node.evaluation - parent.evaluation;
        if (!parent.move_is_noisy) {
            history_.reward_main(parent, parent.move,
                                 std::clamp(swing_weight * swing, -swing_limit, swing_limit));
        }
        // Hindsight: a reduction was too large if the move looks good after all, and too small if it looks
        // awful.
        if (parent.reduction >= 3 && swing > 0) ++visit.depth;
        if (parent.reduction >= 1 && visit.depth >= 2 && swing < -hindsight_margin) --visit.depth;
    }
    // Internal iterative reduction: a node that should have a best move, and has none in the table, has not
    // mattered so far.
    const bool should_have_move = kind == NodeKind::principal || visit.expects_cutoff();
    if (should_have_move && visit.depth >= 4 && !visit.entry.move()) --visit.depth;
}

template <NodeKind kind>
[[gnu::always_inline]] inline Verdict AlphaBeta::settled_by_tablebase(const Visit& visit) {
    if (kind == NodeKind::root || !oracle_->is_worth_asking(visit.position(), visit.depth)) return {};
    const std::optional<Value> score = oracle_->score(visit.position(), visit.node.ply);
    if (!score) return {};
    // Stored as if from a deeper search, to save the next few probes.
    remember(visit, Move{}, *score, visit.depth + 6, Bound::exact);
    return *score;
}

}  // namespace ivory::search::IVORY_TIER
