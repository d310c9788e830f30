#pragma once

// When moves earn a history bonus or malus, and when the correction history learns. Shares are in 1024ths.

#include "search/static_eval.hpp"

namespace ivory::search::IVORY_TIER {

inline bool follows_quiet_move(const Node& node) {
    return node.before(1).move && !node.before(1).move_is_noisy;
}

inline bool follows_pawn_move(const Node& node) {
    const Node& parent = node.before(1);
    return parent.position[parent.move.from()].type() == PieceType::pawn;
}

IVORY_TUNABLE(bonus_per_ply, 190, 60, 400);
IVORY_TUNABLE(bonus_offset, 81, 0, 130);
IVORY_TUNABLE(bonus_max, 1700, 800, 3000);
IVORY_TUNABLE(bonus_for_tt_move, 364, 0, 800);
IVORY_TUNABLE(bonus_parent_history_divisor, 28, 12, 80);
IVORY_TUNABLE(malus_per_ply, 760, 300, 1500);
IVORY_TUNABLE(malus_offset, 235, 0, 300);
IVORY_TUNABLE(malus_max, 2050, 1000, 4000);
IVORY_TUNABLE(quiet_bonus_share, 899, 400, 1600);
IVORY_TUNABLE(quiet_malus_share, 1042, 400, 1600);
IVORY_TUNABLE(quiet_malus_decay, 880, 700, 1024);
IVORY_TUNABLE(noisy_bonus_share, 1427, 600, 2200);
IVORY_TUNABLE(noisy_malus_share, 1489, 600, 2200);
IVORY_TUNABLE(refuted_malus_share, 713, 0, 1400);

/// The best move gets a bonus, and the other moves that were searched get a malus. It is less for a later
/// quiet move, which was expected to fail.
inline void AlphaBeta::update_history_for_best_move(const Visit& visit) {
    const Node& node = visit.node;
    const Node& parent = node.before(1);
    const bool is_tt_move = visit.best_move == visit.tt.move();
    const int bonus = std::min(bonus_per_ply * visit.depth - bonus_offset, bonus_max) +
                      bonus_for_tt_move * int{is_tt_move} +
                      parent.move_history / bonus_parent_history_divisor;
    const int malus = std::min(malus_per_ply * visit.depth - malus_offset, malus_max);
    if (node.position.is_noisy(visit.best_move)) {
        history_.update_noisy(node, visit.best_move, scaled(bonus, noisy_bonus_share));
    } else {
        history_.update_quiet(node, visit.best_move, scaled(bonus, quiet_bonus_share));
        int quiet_malus = scaled(malus, quiet_malus_share);
        for (const Move move : visit.quiets_tried.moves()) {
            history_.update_quiet(node, move, -quiet_malus);
            quiet_malus = scaled(quiet_malus, quiet_malus_decay);
        }
    }
    for (const Move move : visit.noisies_tried.moves())
        history_.update_noisy(node, move, -scaled(malus, noisy_malus_share));
    // The move that the parent's histories liked best has been refuted.
    if (follows_quiet_move(node) && parent.move_count == 1 + int{parent.has_tt_entry})
        history_.update_continuations(parent, parent.move, -scaled(malus, refuted_malus_share));
}

IVORY_TUNABLE(tt_cutoff_bonus_per_ply, 125, 0, 300);
IVORY_TUNABLE(tt_cutoff_bonus_max, 695, 300, 1600);
IVORY_TUNABLE(tt_cutoff_malus, 2210, 0, 3500);
IVORY_TUNABLE(tt_cutoff_early_moves, 4, 1, 8);

/// A TT move that cuts off without a search earns a bonus too, and an early move that it refutes a malus.
[[gnu::noinline]] inline void AlphaBeta::update_history_on_tt_cutoff(const Visit& visit) {
    Node& node = visit.node;
    const Node& parent = node.before(1);
    // After a collision of keys, the move may be from an empty square.
    if (node.position[visit.tt.move().from()] && !visit.tt_move_is_noisy()) {
        node.threatened = fast::Generator{node.position}.threatened();
        history_.update_quiet(node, visit.tt.move(),
                              std::min(tt_cutoff_bonus_per_ply * visit.depth, tt_cutoff_bonus_max));
    }
    if (follows_quiet_move(node) && parent.move_count <= tt_cutoff_early_moves)
        history_.update_continuations(parent, parent.move, -tt_cutoff_malus);
}

IVORY_TUNABLE(surprise_offset, 241, 0, 450);
IVORY_TUNABLE(surprise_history_divisor, 98, 40, 200);
IVORY_TUNABLE(surprise_per_ply, 59, 20, 120);
IVORY_TUNABLE(surprise_by_depth_max, 420, 200, 700);
IVORY_TUNABLE(surprise_late_move, 186, 0, 350);
IVORY_TUNABLE(surprise_move_count, 9, 4, 16);
IVORY_TUNABLE(surprise_below_eval, 142, 0, 300);
IVORY_TUNABLE(surprise_below_eval_margin, 53, 10, 150);
IVORY_TUNABLE(surprise_above_parent, 159, 0, 300);
IVORY_TUNABLE(surprise_above_parent_margin, 34, 10, 150);
IVORY_TUNABLE(countermove_bonus_per_ply, 150, 90, 300);
IVORY_TUNABLE(countermove_bonus_offset, 85, 0, 90);
IVORY_TUNABLE(countermove_bonus_max, 1337, 700, 2400);
IVORY_TUNABLE(countermove_continuation_share, 1052, 400, 2000);
IVORY_TUNABLE(countermove_main_share, 430, 100, 1000);
IVORY_TUNABLE(countermove_pawn_share, 2592, 800, 4000);
IVORY_TUNABLE(countermove_capture_bonus, 892, 0, 1800);

/// Prior countermove bonus: this node failed low, so reward the opponent's last move; a quiet one by how
/// much of a surprise that was.
[[gnu::always_inline]] inline void AlphaBeta::update_history_on_fail_low(const Visit& visit) {
    const Node& node = visit.node;
    const Node& parent = node.before(1);
    if (!parent.move) return;
    if (parent.move_is_noisy) return history_.update_noisy(parent, parent.move, countermove_capture_bonus);

    int surprise = std::min(surprise_per_ply * visit.depth, surprise_by_depth_max) - surprise_offset -
                   parent.move_history / surprise_history_divisor;
    if (parent.move_count > surprise_move_count) surprise += surprise_late_move;
    if (!node.in_check && visit.best_value <= node.eval.value - surprise_below_eval_margin)
        surprise += surprise_below_eval;
    if (!parent.in_check && -visit.best_value >= parent.eval.value + surprise_above_parent_margin)
        surprise += surprise_above_parent;
    if (surprise <= 0) return;
    const int bonus =
        std::min(countermove_bonus_per_ply * visit.depth - countermove_bonus_offset, countermove_bonus_max) *
        surprise / 64;
    history_.update_continuations(parent, parent.move, scaled(bonus, countermove_continuation_share));
    history_.update_main(parent, parent.move, scaled(bonus, countermove_main_share));
    if (!follows_pawn_move(node))
        history_.update_pawns(parent, parent.move, scaled(bonus, countermove_pawn_share));
}

IVORY_TUNABLE(eval_history_max_gain, 96, 40, 200);
IVORY_TUNABLE(eval_history_offset, 30, 0, 60);
IVORY_TUNABLE(eval_history_main_weight, 22, 0, 40);
IVORY_TUNABLE(eval_history_pawn_weight, 26, 0, 50);

/// Evaluation history: the quiet move that led here is rewarded by what it gained in static evaluation.
[[gnu::always_inline]] inline void AlphaBeta::update_history_by_eval(const Node& node) {
    const Node& parent = node.before(1);
    if (!follows_quiet_move(node) || node.in_check || parent.in_check) return;
    const int gain =
        std::clamp(last_move_gain(node), -eval_history_max_gain, eval_history_max_gain) + eval_history_offset;
    history_.update_main(parent, parent.move, eval_history_main_weight * gain);
    if (!node.has_tt_entry && !follows_pawn_move(node))
        history_.update_pawns(parent, parent.move, eval_history_pawn_weight * gain);
}

IVORY_TUNABLE(correction_rise_share, 199, 80, 400);
IVORY_TUNABLE(correction_fall_share, 298, 80, 500);

/// Records how far the search's value was from the static evaluation, if its bound proves a difference and no
/// capture or check explains it.
[[gnu::always_inline]] inline void AlphaBeta::update_correction_history(const Visit& visit) {
    const Node& node = visit.node;
    if (node.in_check || (visit.best_move && node.position.is_noisy(visit.best_move))) return;
    // A known endgame's value takes no correction, so its errors would pile up without end.
    if (node.eval.is_known) return;
    constexpr int max_error = 4096;
    const int error = std::clamp(visit.best_value - node.eval.value, -max_error, max_error);
    if (includes(visit.bound(), error > 0 ? Bound::lower : Bound::upper))
        corrections_.update(
            node, scaled(error * visit.depth, error > 0 ? correction_rise_share : correction_fall_share));
}

}  // namespace ivory::search::IVORY_TIER
