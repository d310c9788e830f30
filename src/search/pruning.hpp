#pragma once

// Forward pruning: of whole nodes in prune_node(), and of single moves in prune_move().

#include "search/reductions.hpp"

namespace ivory::search::IVORY_TIER {

constexpr Value midway(Value one, Value other) { return Value{(one.value() + other.value()) / 2}; }

IVORY_TUNABLE(razoring_margin, 230, 100, 500);
IVORY_TUNABLE(razoring_per_square_ply, 150, 60, 320);

/// Razoring: so far below alpha only a capture can help, so quiescence decides.
[[gnu::always_inline]] inline Cutoff AlphaBeta::razoring(const Visit& visit) {
    const int margin = razoring_margin + razoring_per_square_ply * visit.depth * visit.depth;
    if (visit.tt_adjusted_eval() >= visit.window.alpha - margin || !is_on("razoring")) return {};
    return {"razoring", quiescence<NodeType::non_pv>(visit.node, visit.window)};
}

IVORY_TUNABLE(lost_deficit, 700, 400, 2000);

/// A side that is this far behind may be in a mating net, which neither an evaluation nor a pass would show.
/// Looking for it is slow, so a later line of MultiPV does not, where the first line avoids the loss.
inline bool AlphaBeta::looks_lost(const Visit& visit) const {
    const Value lost = -Value{lost_deficit};
    return visit.window.beta < lost && !(first_line_ >= lost && visit.node.ply % 2 == 0);
}

IVORY_TUNABLE(rfp_lost_max_depth, 4, 0, 8);
IVORY_TUNABLE(rfp_lost_share, 256, 0, 512);
IVORY_TUNABLE(rfp_max_depth, 18, 4, 24);
// The margin for each ply is in halves of a unit, and the allowances in 1024ths of a ply.
IVORY_TUNABLE(rfp_step, 55, 25, 120);
IVORY_TUNABLE(rfp_step_per_ply, 4, 0, 12);
IVORY_TUNABLE(rfp_max_step, 95, 50, 180);
IVORY_TUNABLE(rfp_step_without_tt_entry, 20, 0, 24);
IVORY_TUNABLE(rfp_improving, 2200, 500, 3500);
IVORY_TUNABLE(rfp_opponent_worsening, 335, 0, 1000);
IVORY_TUNABLE(rfp_correction_share, 676, 0, 1400);
IVORY_TUNABLE(rfp_surplus_share, 480, 100, 900);

/// Reverse futility pruning (RFP): an evaluation far above beta will not be lost in the plies left. A quiet
/// TT move shows that a search was needed here before.
[[gnu::always_inline]] inline Cutoff AlphaBeta::reverse_futility_pruning(const Visit& visit) const {
    const Node& node = visit.node;
    const int surplus = visit.tt_adjusted_eval() - visit.window.beta;
    if (surplus < 0 || node.tt_pv || visit.depth > rfp_max_depth ||
        (visit.tt.move() && !visit.tt_move_is_noisy()))
        return {};
    if (looks_lost(visit) &&
        (visit.depth > rfp_lost_max_depth || surplus < scaled(-visit.window.beta.value(), rfp_lost_share)))
        return {};
    const int step = std::min(rfp_step + rfp_step_per_ply * visit.depth, rfp_max_step) -
                     (visit.tt ? 0 : rfp_step_without_tt_entry);
    const int plies = 1024 * visit.depth - rfp_improving * int{visit.improving} -
                      rfp_opponent_worsening * int{last_move_gain(node) < 0};
    if (surplus < scaled(step, plies) / 2 + scaled(std::abs(node.eval.correction), rfp_correction_share))
        return {};
    return {"reverse futility pruning", visit.window.beta + scaled(surplus, rfp_surplus_share)};
}

IVORY_TUNABLE(nmp_margin, 120, 50, 400);
IVORY_TUNABLE(nmp_margin_per_ply, 11, 0, 30);
IVORY_TUNABLE(nmp_margin_improving, 23, 0, 80);
IVORY_TUNABLE(nmp_reduction, 6, 3, 9);
IVORY_TUNABLE(nmp_depth_divisor, 3, 2, 6);
IVORY_TUNABLE(nmp_eval_divisor, 128, 60, 400);
IVORY_TUNABLE(nmp_full_ply_depth, 5, 2, 12);
IVORY_TUNABLE(nmp_verification_depth, 16, 8, 20);

/// Null move pruning (NMP): if a reduced search still reaches beta after the mover passes, so will a real
/// move. That is false in zugzwang, so it is not tried with only pawns, and is verified at high depth.
[[gnu::always_inline]] inline Cutoff AlphaBeta::null_move_pruning(const Visit& visit) {
    Node& node = visit.node;
    const Window window = visit.window;
    const int surplus = node.eval.value - window.beta;
    // The lower the depth, the further above beta the static evaluation must be.
    const int margin =
        nmp_margin - nmp_margin_per_ply * visit.depth - nmp_margin_improving * int{visit.improving};
    // The node after a null move is no cut node, so two never follow each other.
    if (!visit.cut_node || surplus < margin || node.ply < nmp_min_ply_ || looks_lost(visit) ||
        !node.position.has_pieces(node.position.side_to_move()) || !is_on("null move pruning")) {
        return {};
    }
    const Depth reduction =
        nmp_reduction + visit.depth / nmp_depth_divisor + std::max(surplus, 0) / nmp_eval_divisor;
    // At least one full ply, since quiescence alone would overlook a quiet threat of mate.
    const Depth depth = std::max(visit.depth - reduction, int{visit.depth >= nmp_full_ply_depth});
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
IVORY_TUNABLE(probcut_margin_improving, 32, 0, 59);
IVORY_TUNABLE(probcut_min_depth, 3, 2, 7);
IVORY_TUNABLE(probcut_reduction, 4, 2, 6);
IVORY_TUNABLE(probcut_reduction_improving, 5, 2, 7);

/// The centipawns of material that are worth this many units of value, and the reverse.
constexpr int material_for(int units) { return units * 4 / 5; }
constexpr int units_for(int material) { return material * 5 / 4; }

/// ProbCut: a capture that beats beta by far in a shallow search will beat it in a deep one.
[[gnu::always_inline]] inline Cutoff AlphaBeta::probcut(const Visit& visit) {
    Node& node = visit.node;
    const int margin = probcut_margin - probcut_margin_improving * int{visit.improving};
    const Window raised = Window::null_below(visit.window.beta + margin);
    const bool tt_denies = visit.tt.bound() != Bound::none && !raised.fails_high(visit.tt_value());
    if (visit.depth < probcut_min_depth || tt_denies || !is_on("ProbCut")) return {};
    const Depth depth =
        std::max(visit.depth - (visit.improving ? probcut_reduction_improving : probcut_reduction), 0);

    MovePicker picker{node, history_, visit.tt.move(), MovePicker::Scope::noisy};
    while (const Move move = picker.next()) {
        if (stopped_) return {"stop", Value::draw()};
        tt_.prefetch(likely_tt_key_after(node.position, move));
        if (!fast::see_ge(node.position, move, material_for(raised.beta - node.eval.value))) continue;
        Node& child = make_move(node, move);
        trace_rule("ProbCut", Effect::tries_move, node, move, 0);
        Value value = -quiescence<NodeType::non_pv>(child, -raised);
        if (raised.fails_high(value) && depth > 0) {
            trace_rule("ProbCut", Effect::tries_move, node, move, depth);
            value = -search<NodeType::non_pv>(child, -raised, depth, !visit.cut_node);
        }
        if (stopped_) return {"stop", Value::draw()};
        if (raised.fails_high(value)) {
            store_tt(node, move, value, depth + 1, Bound::lower);
            return {"ProbCut", value.is_decisive() ? value : value - margin};
        }
    }
    return {};
}

IVORY_TUNABLE(tt_probcut_margin, 260, 100, 600);
IVORY_TUNABLE(tt_probcut_depth_margin, 4, 2, 6);

/// TT ProbCut: the TT shows that a slightly shallower search beat beta by far.
inline Cutoff tt_probcut(const Visit& visit) {
    const Value raised_beta = visit.window.beta + tt_probcut_margin;
    if (includes(visit.tt.bound(), Bound::lower) &&
        visit.tt.depth() >= visit.depth - tt_probcut_depth_margin && !visit.tt_value().is_decisive() &&
        visit.tt_value() >= raised_beta) {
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
    if (const Cutoff cutoff = razoring(visit)) return cutoff;
    if (const Cutoff cutoff = reverse_futility_pruning(visit)) return cutoff;
    if (const Cutoff cutoff = null_move_pruning(visit)) return cutoff;
    return probcut(visit);
}

/// Whether a move that is worth `at_most` by the evaluation cannot raise alpha. In check there is no
/// evaluation, and none says how soon mate comes.
inline bool is_futile(const Visit& visit, Value at_most) {
    return !visit.node.in_check && at_most <= visit.window.alpha && !visit.window.alpha.is_win();
}

IVORY_TUNABLE(capture_futility_max_depth, 7, 3, 10);
IVORY_TUNABLE(capture_futility_margin, 130, 40, 240);
IVORY_TUNABLE(capture_futility_per_ply, 130, 50, 240);
IVORY_TUNABLE(capture_futility_history_share, 67, 0, 140);
IVORY_TUNABLE(see_noisy_margin, 92, 30, 160);
IVORY_TUNABLE(see_noisy_history_share, 14, 0, 32);

/// Whether the move offers the mover's last piece, which may be the way to a stalemate.
inline bool offers_last_piece(const Position& position, Move move) {
    const rays::PieceSets sets{position.board()};
    const SquareSet pieces = sets.men_of(position.side_to_move()) - sets.pawns() -
                             SquareSet{position.king(position.side_to_move())};
    return pieces == SquareSet{move.from()};
}

/// For captures, promotions and checks.
[[gnu::always_inline]] inline RuleName prune_forcing_move(const Visit& visit, const Candidate& candidate,
                                                          Depth lmr_depth, bool gives_check) {
    const Node& node = visit.node;
    const int history = candidate.is_quiet ? 0 : candidate.pruning_history;
    // Capture futility: not even the victim lifts an evaluation this far below alpha.
    const int most_gain = capture_futility_margin + capture_futility_per_ply * lmr_depth +
                          units_for(immediate_gain(node.position, candidate.move)) +
                          scaled(history, capture_futility_history_share);
    if (!gives_check && lmr_depth <= capture_futility_max_depth &&
        is_futile(visit, node.eval.value + most_gain) && is_on("capture futility"))
        return "capture futility";
    // SEE pruning: much material given away is seldom won back in the plies left.
    const int most_loss = see_noisy_margin * visit.depth + scaled(history, see_noisy_history_share);
    if (fast::see_ge(node.position, candidate.move, -most_loss)) return {};
    return rule_if(visit.window.alpha >= Value::draw() || !offers_last_piece(node.position, candidate.move),
                   "SEE pruning");
}

IVORY_TUNABLE(history_pruning_margin, 4000, 1500, 9000);
IVORY_TUNABLE(futility_main_history_share, 2208, 800, 3500);
IVORY_TUNABLE(futility_history_divisor, 4200, 1500, 7000);
IVORY_TUNABLE(futility_margin, 85, 20, 200);
IVORY_TUNABLE(futility_per_ply, 70, 30, 140);
IVORY_TUNABLE(futility_above_alpha, 45, 0, 120);
IVORY_TUNABLE(futility_max_depth, 11, 5, 16);
IVORY_TUNABLE(see_quiet_margin, 16, 4, 40);

/// For the other moves.
[[gnu::always_inline]] inline MovePruning prune_quiet_move(const Visit& visit, const Candidate& candidate,
                                                           Depth lmr_depth) {
    const Node& node = visit.node;
    // History pruning: a move that has failed this often will fail again.
    if (candidate.pruning_history < -history_pruning_margin * visit.depth && is_on("history pruning"))
        return {.skips_move = "history pruning"};

    // Futility pruning: no quiet move lifts an evaluation this far below alpha.
    lmr_depth += (candidate.pruning_history + scaled(candidate.main_history, futility_main_history_share)) /
                 futility_history_divisor;
    const Value futility_value = node.eval.value + futility_margin + futility_per_ply * lmr_depth +
                                 futility_above_alpha * int{node.eval.value > visit.window.alpha};
    if (lmr_depth <= futility_max_depth && is_futile(visit, futility_value) && is_on("futility pruning"))
        return {.skips_move = "futility pruning", .assumed = Value::estimate(futility_value.value())};

    lmr_depth = std::max(lmr_depth, 0);
    const bool loses_material =
        node.threatened.contains(candidate.move.to()) &&
        !fast::see_ge(node.position, candidate.move, -see_quiet_margin * lmr_depth * lmr_depth);
    return {.skips_move = rule_if(loses_material, "SEE pruning")};
}

IVORY_TUNABLE(lmp_base, 3, 1, 8);
IVORY_TUNABLE(pruning_tt_pv_reduction, 929, 0, 1800);

template <NodeType type>
[[gnu::always_inline]] inline MovePruning AlphaBeta::prune_move(const Visit& visit,
                                                                const Candidate& candidate,
                                                                const MovePicker& picker) {
    if constexpr (type == NodeType::root) return {};
    const Node& node = visit.node;
    // Until some move avoids mate, every one must be tried.
    if (visit.best_value.is_loss() || !node.position.has_pieces(node.position.side_to_move())) return {};

    // The margins go by the depth at which the move would first be searched.
    const Depth lmr_depth =
        visit.depth - 1 - (candidate.base_reduction + pruning_tt_pv_reduction * int{node.tt_pv}) / lmr_scale;
    MovePruning pruning;
    if (const bool gives_check = picker.gives_check(candidate.move); gives_check || !candidate.is_quiet) {
        pruning.skips_move = prune_forcing_move(visit, candidate, lmr_depth, gives_check);
    } else if (type == NodeType::non_pv || !node.follows_pv) {
        pruning = prune_quiet_move(visit, candidate, lmr_depth);
    }
    // Late move pruning (LMP): with good ordering, the quiet moves after the first few are seldom best.
    const int enough_moves = (lmp_base + visit.depth * visit.depth) >> int{!visit.improving};
    pruning.skips_quiets = rule_if(visit.move_count >= enough_moves, "late move pruning");
    return pruning;
}

}  // namespace ivory::search::IVORY_TIER
