#pragma once

// Nodes and moves that are very unlikely to matter.

#include "search/conclusion.hpp"

namespace ivory::search::IVORY_TIER {

/// Reductions are counted in parts of a ply, so that small reasons can add up.
inline constexpr int whole_ply = 1024;

constexpr Value midway(Value one, Value other) { return Value{(one.value() + other.value()) / 2}; }

IVORY_TUNABLE(reverse_futility_depth, 6, 4, 14);
IVORY_TUNABLE(reverse_futility_margin, 80, 30, 160);
IVORY_TUNABLE(reverse_futility_least, 20, 0, 80);

/// Reverse futility: a lead this large is seldom lost in the few plies that are left.
inline bool leads_safely(const Visit& visit) {
    const int margin =
        reverse_futility_margin * (visit.depth - int{visit.improving}) + std::abs(visit.node.correction) / 2;
    return visit.depth <= reverse_futility_depth && !visit.node.was_principal &&
           visit.window.closes_on(visit.estimate - std::max(margin, reverse_futility_least));
}

IVORY_TUNABLE(passing_margin, 180, 50, 400);
IVORY_TUNABLE(passing_margin_per_ply, 22, 0, 50);
IVORY_TUNABLE(passing_lead_per_ply, 160, 80, 400);
IVORY_TUNABLE(passing_sees_threats_from, 4, 2, 8);
IVORY_TUNABLE(passing_verified_from, 14, 8, 20);

/// Null move: if passing still reaches beta, so will some move, unless the mover is in zugzwang. That is
/// common with only pawns, and is checked for at great depth.
[[gnu::always_inline]] inline Verdict AlphaBeta::prune_by_passing(Visit& visit) {
    Node& node = visit.node;
    const Window window = visit.window;
    if (!visit.expects_cutoff() || !window.closes_on(visit.estimate) ||
        !window.closes_on(node.evaluation - passing_margin + passing_margin_per_ply * visit.depth) ||
        !node.before(1).move || node.ply < no_passing_before_ply_ ||
        !node.position.has_pieces(node.position.side_to_move())) {
        return {};
    }
    const Depth reduced = visit.depth - 4 - visit.depth / 3 - int{visit.table_move_is_noisy()} -
                          std::min((visit.estimate - window.beta) / passing_lead_per_ply, 4);
    // Quiescence alone would overlook a quiet threat of mate.
    const Depth depth = visit.depth >= passing_sees_threats_from ? std::max(reduced, 1) : reduced;
    const Value score = -search<NodeKind::scout>(pass(node), -window, depth, Expect::fail_low);
    if (!window.closes_on(score)) return {};

    if (visit.depth >= passing_verified_from && no_passing_before_ply_ == 0) {
        no_passing_before_ply_ = node.ply + 3 * depth / 4;
        node.before(1).reduction = 0;  // Its hindsight is in the depth already.
        const Value verified = search<NodeKind::scout>(node, window, depth, Expect::fail_low);
        no_passing_before_ply_ = 0;
        if (!window.closes_on(verified)) return {};
    }
    return score.is_win() ? window.beta : score;
}

IVORY_TUNABLE(probcut_margin, 200, 100, 400);
IVORY_TUNABLE(probcut_margin_improving, 40, 0, 100);

/// ProbCut: a capture that beats beta by far in a shallow search will beat it in a deep one.
[[gnu::always_inline]] inline Verdict AlphaBeta::prune_by_capturing(Visit& visit) {
    Node& node = visit.node;
    const Window raised =
        Window::below(visit.window.beta + probcut_margin - probcut_margin_improving * int{visit.improving});
    const Depth depth = visit.depth - 4;
    if (depth < 1 || (visit.entry.depth() > depth && !raised.closes_on(visit.table_score()))) return {};

    MovePicker picker{node, history_, visit.entry.move(), MovePicker::Scope::noisy};
    while (const Move move = picker.next()) {
        if (stopped_) return Value::draw();
        table_.prefetch(node.position.likely_key_after(move));
        if (!fast::see_ge(node.position, move, (raised.beta - node.evaluation) / 2)) continue;
        Node& child = play(node, move);
        Value score = -quiesce<NodeKind::scout>(child, -raised);
        if (raised.closes_on(score)) score = -search<NodeKind::scout>(child, -raised, depth, ~visit.expect);
        if (stopped_) return Value::draw();
        if (raised.closes_on(score)) {
            remember(visit, move, score, depth + 1, Bound::lower);
            return score;
        }
    }
    return {};
}

IVORY_TUNABLE(table_probcut_margin, 300, 150, 600);

/// Table ProbCut: the same bet on a shallower search that the table remembers. It needs no evaluation, so it
/// holds in check.
inline bool has_led_by_far(const Visit& visit) {
    return includes(visit.entry.bound(), Bound::lower) && visit.entry.depth() >= visit.depth - 3 &&
           !visit.table_score().is_decisive() &&
           visit.window.closes_on(visit.table_score() - table_probcut_margin);
}

template <NodeKind kind>
[[gnu::always_inline]] inline Verdict AlphaBeta::prune_node(Visit& visit) {
    // An evaluation can say nothing about a position in check, or about how soon mate comes.
    if (kind != NodeKind::scout || visit.excluded || visit.window.beta.is_decisive()) return {};
    if (has_led_by_far(visit)) return visit.window.beta + table_probcut_margin;
    if (visit.node.in_check) return {};
    if (leads_safely(visit)) return midway(visit.estimate, visit.window.beta);
    if (const Verdict score = prune_by_passing(visit)) return score;
    return prune_by_capturing(visit);
}

template <NodeKind kind>
[[gnu::always_inline]] inline bool AlphaBeta::is_left_out(const Visit& visit, Move move) const {
    return kind == NodeKind::root ? root_move(move) == nullptr : move == visit.excluded;
}

IVORY_TUNABLE(reduction_base, 950, 0, 1500);
IVORY_TUNABLE(reduction_slope, 345, 200, 600);

/// The later a move comes and the deeper the search, the less it is worth searching in full.
[[gnu::always_inline]] inline Candidate AlphaBeta::candidate_for(const Visit& visit, Move move) const {
    const bool is_quiet = !visit.position().is_noisy(move);
    return {move, is_quiet,
            is_quiet ? history_.of_quiet(visit.node, move) : history_.of_noisy(visit.node, move),
            reduction_base +
                logarithms_[visit.depth] * logarithms_[visit.move_count] * reduction_slope / whole_ply};
}

IVORY_TUNABLE(history_per_ply, 4000, 2000, 12000);
IVORY_TUNABLE(history_pruning_margin, 6000, 2000, 10000);
IVORY_TUNABLE(futility_base, 150, 50, 300);
IVORY_TUNABLE(futility_per_ply, 135, 60, 240);
IVORY_TUNABLE(futility_depth, 10, 5, 14);
IVORY_TUNABLE(bad_capture_futility_depth, 6, 3, 10);
IVORY_TUNABLE(bad_capture_futility_per_ply, 120, 60, 240);
IVORY_TUNABLE(attacking_depth, 3, 1, 6);
IVORY_TUNABLE(quiet_exchange_margin, 18, 8, 50);
IVORY_TUNABLE(noisy_exchange_margin, 90, 40, 160);

[[gnu::always_inline]] inline bool AlphaBeta::is_futile(Visit& visit, const Candidate& candidate,
                                                        MovePicker& picker) {
    // Until some move avoids mate, every one must be tried.
    const Position& position = visit.position();
    if (visit.best_score.is_loss() || !position.has_pieces(position.side_to_move())) return false;

    // Late moves: with good ordering, a quiet move this far down the list is seldom best.
    const Depth depth = visit.depth;
    if (visit.move_count >= (depth * depth + 3) / (visit.improving ? 1 : 2)) picker.skip_quiets();
    // Exchanges: material given away is seldom won back in the plies that are left, unless a check starts a
    // mating attack.
    const bool can_attack = depth >= attacking_depth;
    if (!candidate.is_quiet) {
        if (can_attack && picker.gives_check(candidate.move)) return false;
        // Futility again, for a capture that seems to lose: the plies left will not make it good.
        if (picker.is_at_bad_captures() && !visit.node.in_check && depth <= bad_capture_futility_depth &&
            visit.node.evaluation + bad_capture_futility_per_ply * (depth + 1) <= visit.window.alpha) {
            return true;
        }
        return !fast::see_ge(position, candidate.move,
                             -noisy_exchange_margin * depth - candidate.history / 64);
    }
    // History: a move that has failed this often will fail again.
    if (candidate.history < -history_pruning_margin * depth) {
        picker.skip_quiets();
        return true;
    }
    // Futility: no quiet move gains this much, unless by a check.
    const Depth reduced = std::max(0, depth - candidate.base_reduction / whole_ply - int{!visit.improving} +
                                          candidate.history / history_per_ply);
    const Value hope = visit.node.evaluation + futility_base + futility_per_ply * reduced;
    if (!visit.node.in_check && reduced <= futility_depth && hope <= visit.window.alpha &&
        !picker.gives_check(candidate.move)) {
        visit.best_score = std::max(visit.best_score, Value::estimate(hope.value()));
        return true;
    }
    const bool is_safe = !visit.node.threatened.contains(candidate.move.to());
    return !is_safe && !(can_attack && picker.gives_check(candidate.move)) &&
           !fast::see_ge(position, candidate.move, -quiet_exchange_margin * reduced * reduced);
}

}  // namespace ivory::search::IVORY_TIER
