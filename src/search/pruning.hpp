#pragma once

// Forward pruning: of whole nodes in prune_node(), and of single moves in prune_move().

#include "search/reductions.hpp"

namespace ivory::search::IVORY_TIER {

constexpr Value midway(Value one, Value other) { return Value{(one.value() + other.value()) / 2}; }

IVORY_TUNABLE(rfp_max_depth, 4, 2, 14);
IVORY_TUNABLE(rfp_margin_per_ply, 62, 25, 120);
IVORY_TUNABLE(rfp_min_margin, 20, 0, 80);
IVORY_TUNABLE(rfp_threat_margin, 35, 0, 160);

/// Whether one of the mover's men is attacked by a cheaper man.
[[gnu::noinline]] inline bool faces_threat(const Position& position) {
    const SquaresByType threats = fast::Generator{position}.threatened_by_cheaper();
    const SquareSet own = rays::PieceSets{position.board()}.men_of(position.side_to_move());
    const SquareSet attacked = own & threats[index(PieceType::queen)];
    for (const Square square : attacked) {
        if (threats[index(position[square].type())].contains(square)) return true;
    }
    return false;
}

/// Reverse futility pruning (RFP): an evaluation far above beta will not be lost in the few plies left.
inline Cutoff reverse_futility_pruning(const Visit& visit) {
    if (visit.depth > rfp_max_depth || visit.node.tt_pv) return {};
    const int margin = rfp_margin_per_ply * (visit.depth - int{visit.improving}) +
                       std::abs(visit.node.eval.correction) +
                       (is_losing(visit) ? -visit.window.beta.value() / 4 : 0);
    const Value eval = visit.tt_adjusted_eval();
    if (!visit.window.fails_high(eval - std::max(margin, rfp_min_margin))) return {};
    if (!visit.window.fails_high(eval - margin - rfp_threat_margin) && faces_threat(visit.position()))
        return {};
    return {"reverse futility pruning", midway(eval, visit.window.beta)};
}

IVORY_TUNABLE(nmp_margin, 100, 50, 400);
IVORY_TUNABLE(nmp_margin_per_ply, 26, 0, 50);
IVORY_TUNABLE(nmp_eval_divisor, 160, 80, 400);
IVORY_TUNABLE(nmp_full_ply_depth, 6, 2, 8);
IVORY_TUNABLE(nmp_verification_depth, 14, 8, 20);

/// Null move pruning (NMP): if a reduced search still reaches beta after the mover passes, so will a real
/// move. That is false in zugzwang, so it is not tried with only pawns, and is verified at high depth.
[[gnu::always_inline]] inline Cutoff AlphaBeta::null_move_pruning(const Visit& visit) {
    Node& node = visit.node;
    const Window window = visit.window;
    const Value eval = visit.tt_adjusted_eval();
    // The lower the depth, the further above beta the static evaluation must be.
    const int margin = nmp_margin - nmp_margin_per_ply * visit.depth;
    const bool follows_null_move = !node.before(1).move;
    if (!is_on("null move pruning") || !window.fails_high(eval) ||
        !window.fails_high(node.eval.value - margin) || follows_null_move || node.ply < nmp_min_ply_ ||
        !node.position.has_pieces(node.position.side_to_move())) {
        return {};
    }
    const Depth for_surplus = is_losing(visit) ? 0 : std::min((eval - window.beta) / nmp_eval_divisor, 4);
    const Depth reduction = 4 + visit.depth / 3 + int{visit.tt_move_is_noisy()} + for_surplus;
    // At least one full ply, since quiescence alone would overlook a quiet threat of mate.
    const Depth depth = std::max(visit.depth - reduction, visit.depth >= nmp_full_ply_depth ? 1 : 0);
    trace_rule("null move pruning", Effect::tries_move, node, Move{}, depth);
    const Value value = -search<NodeType::non_pv>(make_null_move(node), -window, depth);
    if (!window.fails_high(value)) return {};

    // Verification: the node itself must reach beta at that depth, with no null moves for a while.
    if (visit.depth >= nmp_verification_depth && nmp_min_ply_ == 0 && is_on("null move verification")) {
        nmp_min_ply_ = node.ply + 3 * depth / 4;
        node.before(1).reduction = 0;  // The depth was already adjusted for the parent's reduction.
        trace_rule("null move verification", Effect::searches_node_again, node);
        const Value verified = search<NodeType::non_pv>(node, window, depth);
        nmp_min_ply_ = 0;
        if (!window.fails_high(verified)) return {};
    }
    // A win found after passing is not proven.
    return {"null move pruning", value.is_win() ? window.beta : value};
}

IVORY_TUNABLE(probcut_margin, 130, 60, 300);
IVORY_TUNABLE(probcut_margin_improving, 40, 0, 100);
IVORY_TUNABLE(probcut_min_ply, 4, 1, 8);

/// ProbCut: at a cut node, a capture that beats beta by far in a shallow search will beat it in a deep one.
[[gnu::always_inline]] inline Cutoff AlphaBeta::probcut(const Visit& visit) {
    Node& node = visit.node;
    if (!visit.cut_node || !is_on("ProbCut")) return {};
    // Taking a sacrifice always looks that good, so near the root it would hide one for four more plies.
    if (node.ply < probcut_min_ply) return {};
    const Window raised = Window::null_below(visit.window.beta + probcut_margin -
                                             probcut_margin_improving * int{visit.improving});
    const Depth depth = visit.depth - 4;
    if (depth < 1 || (visit.tt.depth() > depth && !raised.fails_high(visit.tt_value()))) return {};

    MovePicker picker{node, history_, visit.tt.move(), MovePicker::Scope::noisy};
    while (const Move move = picker.next()) {
        if (stopped_) return {"stop", Value::draw()};
        tt_.prefetch(node.position.likely_key_after(move));
        if (!fast::see_ge(node.position, move, (raised.beta - node.eval.value) / 2)) continue;
        Node& child = make_move(node, move);
        trace_rule("ProbCut", Effect::tries_move, node, move, 0);
        Value value = -quiescence<NodeType::non_pv>(child, -raised);
        if (raised.fails_high(value)) {
            trace_rule("ProbCut", Effect::tries_move, node, move, depth);
            value = -search<NodeType::non_pv>(child, -raised, depth);
        }
        if (stopped_) return {"stop", Value::draw()};
        if (raised.fails_high(value)) {
            store_tt(node, move, value, depth + 1, Bound::lower);
            return {"ProbCut", value};
        }
    }
    return {};
}

IVORY_TUNABLE(tt_probcut_margin, 500, 150, 600);

/// TT ProbCut: the TT shows that a slightly shallower search beat beta by far.
inline Cutoff tt_probcut(const Visit& visit) {
    const Value raised_beta = visit.window.beta + tt_probcut_margin;
    if (includes(visit.tt.bound(), Bound::lower) && visit.tt.depth() >= visit.depth - 3 &&
        !visit.tt_value().is_decisive() && visit.tt_value() >= raised_beta) {
        return {"TT ProbCut", raised_beta};
    }
    return {};
}

/// For non-PV nodes only.
[[gnu::always_inline]] inline Cutoff AlphaBeta::prune_node(const Visit& visit) {
    // An evaluation says nothing about how soon mate comes.
    if (visit.excluded || visit.window.beta.is_decisive()) return {};
    if (const Cutoff cutoff = tt_probcut(visit)) return cutoff;
    // The rest need a static evaluation.
    if (visit.node.in_check) return {};
    if (const Cutoff cutoff = reverse_futility_pruning(visit)) return cutoff;
    if (const Cutoff cutoff = null_move_pruning(visit)) return cutoff;
    return probcut(visit);
}

IVORY_TUNABLE(spared_check_depth, 4, 1, 6);

/// A check may start a mating attack, so it is kept when there is depth to see one.
inline bool spares_checks(const Visit& visit) {
    return visit.depth >= spared_check_depth || is_winning(visit);
}

inline MovePicker::Quiets AlphaBeta::spared_quiets(const Visit& visit) {
    return spares_checks(visit) ? MovePicker::Quiets::checks : MovePicker::Quiets::none;
}

IVORY_TUNABLE(history_pruning_margin, 12000, 4000, 16000);
IVORY_TUNABLE(futility_history_divisor, 6000, 2000, 12000);
IVORY_TUNABLE(futility_base, 100, 50, 300);
IVORY_TUNABLE(futility_per_ply, 102, 40, 200);
IVORY_TUNABLE(futility_max_depth, 10, 5, 14);
IVORY_TUNABLE(bad_capture_futility_max_depth, 6, 3, 10);
IVORY_TUNABLE(bad_capture_futility_per_ply, 120, 60, 240);
IVORY_TUNABLE(see_quiet_margin, 26, 8, 50);
IVORY_TUNABLE(see_noisy_margin, 90, 40, 160);

template <NodeType type>
[[gnu::always_inline]] inline MovePruning AlphaBeta::prune_move(const Visit& visit,
                                                                const Candidate& candidate,
                                                                const MovePicker& picker) {
    if constexpr (type == NodeType::root) return {};
    const Node& node = visit.node;
    const Move move = candidate.move;
    const Depth depth = visit.depth;
    // Until some move avoids mate, every one must be tried.
    if (visit.best_value.is_loss() || !node.position.has_pieces(node.position.side_to_move())) return {};

    // In an ending, the second move of a shorter mate is often a quiet one.
    if (node.ply == 2 && visit.window.alpha.is_win() && !is_tactical(visit)) return {};

    // Late move pruning (LMP): with good ordering, the quiet moves after the first few are seldom best.
    const RuleName lmp =
        rule_if(visit.move_count >= (visit.improving ? depth * depth + 4 : (depth * depth + 3) / 2),
                "late move pruning");
    const auto is_spared = [&] { return spares_checks(visit) && picker.gives_check(move); };

    if (!candidate.is_quiet) {
        if (is_spared()) return {.skips_quiets = lmp};
        // Bad capture futility: a losing capture will not lift an evaluation far below alpha.
        if (picker.is_at_bad_captures() && !node.in_check && depth <= bad_capture_futility_max_depth &&
            node.eval.value + bad_capture_futility_per_ply * (depth + 1) <= visit.window.alpha &&
            is_on("bad capture futility")) {
            return {.skips_move = "bad capture futility", .skips_quiets = lmp};
        }
        // SEE pruning: much material given away is seldom won back in the plies left.
        const bool loses_material =
            !fast::see_ge(node.position, move, -see_noisy_margin * depth - candidate.history / 64);
        return {.skips_move = rule_if(loses_material, "SEE pruning"), .skips_quiets = lmp};
    }
    // History pruning: a move that has failed this often will fail again, as will those ordered after it.
    if (candidate.history < -history_pruning_margin * depth && is_on("history pruning"))
        return {.skips_move = "history pruning", .skips_quiets = "history pruning"};

    // Futility pruning: no quiet move lifts an evaluation this far below alpha, unless it checks.
    const Depth lmr_depth = std::max(0, depth - candidate.base_reduction / lmr_scale - int{!visit.improving} +
                                            candidate.history / futility_history_divisor);
    const Value futility_value = node.eval.value + futility_base + futility_per_ply * lmr_depth;
    if (!node.in_check && lmr_depth <= futility_max_depth && futility_value <= visit.window.alpha &&
        !picker.gives_check(move) && is_on("futility pruning")) {
        return {.skips_move = "futility pruning",
                .skips_quiets = lmp,
                .assumed = Value::estimate(futility_value.value())};
    }
    // SEE pruning of a quiet move to an attacked square.
    const bool loses_material = node.threatened.contains(move.to()) && !is_spared() &&
                                !fast::see_ge(node.position, move, -see_quiet_margin * lmr_depth * lmr_depth);
    return {.skips_move = rule_if(loses_material, "SEE pruning"), .skips_quiets = lmp};
}

}  // namespace ivory::search::IVORY_TIER
