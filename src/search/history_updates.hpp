#pragma once

// When moves earn a history bonus or malus, and when the correction history learns.

#include "search/static_eval.hpp"

namespace ivory::search::IVORY_TIER {

IVORY_TUNABLE(history_bonus_per_ply, 350, 120, 600);
IVORY_TUNABLE(history_bonus_max, 1800, 1000, 4000);
IVORY_TUNABLE(history_malus_base, 150, 0, 400);
IVORY_TUNABLE(history_malus_per_ply, 140, 80, 400);
IVORY_TUNABLE(history_malus_max, 950, 600, 3000);
IVORY_TUNABLE(history_big_cutoff_margin, 90, 30, 200);
IVORY_TUNABLE(first_move_bonus_depth, 3, 1, 6);

inline int bonus(Depth depth) { return std::min(history_bonus_per_ply * depth, history_bonus_max); }
inline int malus(Depth depth) {
    return std::min(history_malus_base + history_malus_per_ply * depth, history_malus_max);
}

/// The best move gets a bonus, and the other moves that were searched get a malus. It is less for a later
/// quiet move, which was expected to fail. A quiet move that was tried first in a shallow search proves too
/// little for a bonus.
inline void AlphaBeta::update_history_for_best_move(const Visit& visit) {
    const Node& node = visit.node;
    const Depth depth = visit.depth + int{visit.best_value > visit.window.beta + history_big_cutoff_margin};
    if (node.position.is_noisy(visit.best_move)) {
        history_.update_noisy(node, visit.best_move, bonus(depth));
    } else if (visit.move_count > 1 || visit.depth >= first_move_bonus_depth) {
        history_.update_quiet(node, visit.best_move, bonus(depth));
        int quiet_malus = malus(depth) * 5 / 4;
        for (const Move move : visit.quiets_tried.moves()) {
            history_.update_quiet(node, move, -quiet_malus);
            quiet_malus = quiet_malus * 3 / 4;
        }
    }
    for (const Move move : visit.noisies_tried.moves()) history_.update_noisy(node, move, -malus(depth));
}

IVORY_TUNABLE(countermove_margin, 80, 20, 200);
IVORY_TUNABLE(countermove_depth, 6, 3, 10);
IVORY_TUNABLE(countermove_move_count, 9, 4, 16);

/// Prior countermove bonus: this node failed low, so reward the opponent's last move; more so if that was
/// unexpected.
[[gnu::always_inline]] inline void AlphaBeta::update_history_on_fail_low(const Visit& visit) {
    const Node& node = visit.node;
    const Node& parent = node.before(1);
    if (!parent.move || parent.move_is_noisy) return;
    const int weight = int{visit.cut_node} + int{visit.depth >= countermove_depth} +
                       int{parent.move_count >= countermove_move_count} +
                       int{!node.in_check && visit.best_value <= node.eval.value - countermove_margin} +
                       int{!parent.in_check && -visit.best_value >= parent.eval.value + countermove_margin};
    if (weight > 0) history_.update_quiet(parent, parent.move, bonus(visit.depth) * weight / 3);
}

IVORY_TUNABLE(eval_history_base, 200, 0, 500);
IVORY_TUNABLE(eval_history_weight, 10, 0, 20);
IVORY_TUNABLE(eval_history_max, 1000, 200, 2000);

/// Evaluation history: the quiet move that led here is rewarded by what it gained in static evaluation.
[[gnu::always_inline]] inline void AlphaBeta::update_history_by_eval(const Node& node) {
    const Node& parent = node.before(1);
    const int gain = last_move_gain(node);
    if (gain == 0 || parent.move_is_noisy) return;
    const int reward = eval_history_base + eval_history_weight * gain;
    history_.update_main(parent, parent.move, std::clamp(reward, -eval_history_max, eval_history_max));
}

/// Records how far the search's value was from the static evaluation, if its bound proves a difference and no
/// capture or check explains it.
[[gnu::always_inline]] inline void AlphaBeta::update_correction_history(const Visit& visit) {
    const Node& node = visit.node;
    if (node.in_check || (visit.best_move && node.position.is_noisy(visit.best_move))) return;
    // A known endgame's value takes no correction, so its errors would pile up without end.
    if (node.eval.is_known) return;
    const int error = visit.best_value - node.eval.value;
    if (includes(visit.bound(), error > 0 ? Bound::lower : Bound::upper))
        corrections_.update(node, error, visit.depth);
}

}  // namespace ivory::search::IVORY_TIER
