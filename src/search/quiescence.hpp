#pragma once

// Past the horizon, captures are played out until the position is quiet enough to evaluate.

#include "search/assessment.hpp"
#include "search/conclusion.hpp"
#include "search/path.hpp"
#include "search/pruning.hpp"

namespace ivory::search::IVORY_TIER {

/// Standing pat: out of check the mover need not capture, so the evaluation is the least that it gets.
[[gnu::always_inline]] inline Verdict AlphaBeta::stand_pat(Visit& visit) {
    if (visit.node.in_check) return {};
    evaluate(visit);
    Window& window = visit.window;
    if (window.closes_on(visit.estimate)) {
        if (!visit.entry) remember(visit, Move{}, Value::draw(), 0, Bound::none);
        return window.beta.is_decisive() ? visit.estimate : midway(visit.estimate, window.beta);
    }
    visit.best_score = visit.estimate;
    window.alpha = std::max(window.alpha, visit.estimate);
    return {};
}

IVORY_TUNABLE(capture_futility_margin, 180, 50, 400);
IVORY_TUNABLE(capture_exchange_margin, 30, 0, 120);

IVORY_TUNABLE(units_per_exchange_point, 4, 2, 8);

inline bool is_recapture(const Node& node, Move move) {
    return node.before(1).move_is_noisy && node.before(1).move.to() == move.to();
}

/// Hopeless captures: one that loses material will not raise the score. Nor will one that wins too little
/// when well behind, unless it checks.
[[gnu::always_inline]] inline bool AlphaBeta::is_hopeless_capture(Visit& visit, Move move,
                                                                  const MovePicker& picker) {
    const Value hope = visit.node.evaluation + capture_futility_margin;
    const Value alpha = visit.window.alpha;
    if (visit.node.in_check || hope > alpha || alpha.is_decisive() || is_recapture(visit.node, move)) {
        return !fast::see_ge(visit.position(), move, -capture_exchange_margin);
    }
    if (fast::see_ge(visit.position(), move, 1 + (alpha - hope) / units_per_exchange_point)) return false;
    if (picker.gives_check(move) && fast::see_ge(visit.position(), move, -capture_exchange_margin))
        return false;
    visit.best_score = std::max(visit.best_score, midway(hope, alpha));
    return true;
}

IVORY_TUNABLE(most_quiescent_moves, 3, 2, 6);

template <NodeKind kind>
Value AlphaBeta::quiesce(Node& node, Window window) {
    Visit visit{node, window, 0, Expect::fail_low};
    if (const Verdict score = settled_by_rule<kind>(visit)) return *score;
    if (const Verdict score = settled_by_table<kind>(visit)) return *score;
    if (const Verdict score = stand_pat(visit)) return *score;

    MovePicker picker{node, history_, visit.entry.move(),
                      node.in_check ? MovePicker::Scope::all : MovePicker::Scope::noisy};
    if (node.in_check) node.threatened = picker.threatened();
    while (const Move move = picker.next()) {
        table_.prefetch(node.position.likely_key_after(move));
        // Until some move avoids mate, every one must be tried.
        if (!visit.best_score.is_loss() && is_hopeless_capture(visit, move, picker)) continue;
        ++visit.move_count;
        const Value score = -quiesce<kind>(play(node, move), -visit.window);
        if (stopped_) return Value::draw();
        consider<kind>(visit, move, score);
        if (visit.window.closes_on(score)) break;
        if (visit.best_score.is_loss()) continue;
        // Late captures: the likeliest came first, so the rest seldom do better.
        if (visit.move_count >= most_quiescent_moves) break;
        picker.skip_quiets();
    }
    if (node.in_check && visit.move_count == 0) return Value::mated_in(node.ply);

    const Bound bound = visit.window.closes_on(visit.best_score) ? Bound::lower : Bound::upper;
    remember(visit, visit.best_move, visit.best_score, 0, bound);
    return visit.best_score;
}

}  // namespace ivory::search::IVORY_TIER
