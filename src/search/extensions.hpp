#pragma once

#include "search/search_steps.hpp"

namespace ivory::search::IVORY_TIER {

IVORY_TUNABLE(singular_min_depth, 6, 4, 9);
IVORY_TUNABLE(singular_tt_depth_margin, 3, 1, 5);
// For each ply of depth, in 1024ths.
IVORY_TUNABLE(singular_margin, 600, 200, 1400);
IVORY_TUNABLE(singular_margin_after_pv, 1150, 400, 2000);
IVORY_TUNABLE(double_extension_margin, -1, -40, 60);
IVORY_TUNABLE(double_extension_pv, 102, 30, 240);
IVORY_TUNABLE(double_extension_quiet, 66, 0, 140);
IVORY_TUNABLE(triple_extension_margin, 35, 0, 140);
IVORY_TUNABLE(triple_extension_pv, 140, 40, 280);
IVORY_TUNABLE(triple_extension_quiet, 45, 0, 160);
IVORY_TUNABLE(triple_extension_tt_pv, 40, 0, 100);
IVORY_TUNABLE(extension_beyond_root_depth, 20, 0, 60);
IVORY_TUNABLE(extension_correction_share, 676, 0, 1400);
IVORY_TUNABLE(negative_extension_plies, 3, 1, 4);
IVORY_TUNABLE(extension_budget, 16, 8, 32);

/// Whether a move only takes back the mover's last one. That is often forced, but leads nowhere new.
inline bool is_shuffling(const Node& node, Move move) {
    const Move previous = node.before(2).move;
    return node.reversible_plies >= 4 && move == Move{previous.to(), previous.from()} &&
           !node.position.is_noisy(move);
}

/// As many of `plies` as the move's line may still gain. Without a budget, a line of forced moves would never
/// get shallower.
[[gnu::always_inline]] inline Depth AlphaBeta::within_budget(const Node& node, Move move, Depth plies) const {
    const Depth allowed = std::max(extension_budget + root_depth_ / 2 - node.extended_plies, 0);
    return plies + adjusted_by("extension budget", node, move, std::min(allowed - plies, 0));
}

/// Single reply extension: a check that has only one answer costs little to follow. The move has been made.
[[gnu::always_inline]] inline Depth AlphaBeta::single_reply_extension(const Node& node) const {
    if (!node.child().in_check || count_moves(node.child().position) != 1) return 0;
    return within_budget(node, node.move, adjusted_by("single reply extension", node, node.move, 1));
}

/// Double and triple extensions: the wider the `gap` to the other moves, the more surely the move is forced.
template <NodeType type>
[[gnu::always_inline]] inline Depth AlphaBeta::further_extension(const Visit& visit, Move move,
                                                                 int gap) const {
    const Node& node = visit.node;
    const int is_pv = int{type == NodeType::pv};
    const int is_quiet = int{!visit.tt_move_is_noisy()};
    gap += scaled(std::abs(node.eval.correction), extension_correction_share) +
           extension_beyond_root_depth * int{node.ply > root_depth_};
    Depth plies = 0;
    if (gap > double_extension_margin + double_extension_pv * is_pv - double_extension_quiet * is_quiet)
        plies += adjusted_by("double extension", node, move, 1);
    if (gap > triple_extension_margin + triple_extension_pv * is_pv - triple_extension_quiet * is_quiet +
                  triple_extension_tt_pv * int{node.tt_pv})
        plies += adjusted_by("triple extension", node, move, 1);
    return within_budget(node, move, plies);
}

/// Singular extension: the node is searched deeper if, in a search at half the depth without the TT move,
/// every other move falls short of that move's value.
template <NodeType type>
[[gnu::always_inline]] inline Extension AlphaBeta::singular_extension(const Visit& visit, Move move) {
    Node& node = visit.node;
    if (type == NodeType::root || visit.depth < singular_min_depth + int{node.tt_pv} ||
        move != visit.tt.move() || !includes(visit.tt.bound(), Bound::lower) ||
        visit.tt_value().is_decisive() || visit.tt.depth() < visit.depth - singular_tt_depth_margin ||
        !is_on("singular extension")) {
        return {};
    }
    // A line that is already twice as long as the iteration's depth is extended no further.
    if (node.ply >= 2 * root_depth_ || is_shuffling(node, move)) return {};
    const bool was_pv = type == NodeType::non_pv && node.tt_pv;
    const Value singular_beta =
        visit.tt_value() - scaled(visit.depth, was_pv ? singular_margin_after_pv : singular_margin);
    const Value others = search<NodeType::non_pv>(node, Window::null_below(singular_beta),
                                                  (visit.depth - 1) / 2, visit.cut_node, move);
    if (stopped_) return {.cutoff = {"stop", Value::draw()}};

    if (others < singular_beta) {
        return {.node_plies = adjusted_by("singular extension", node, 1),
                .move_plies = further_extension<type>(visit, move, singular_beta - others)};
    }
    // Multi-cut: a second move reaches beta too, so the node is taken to fail high.
    if (type == NodeType::non_pv && visit.window.fails_high(others) && !others.is_decisive() &&
        is_on("multi-cut"))
        return {.cutoff = {"multi-cut", others}};
    // Negative extension: other moves are about as good, so the TT move is reduced if a cutoff is likely
    // anyway.
    const bool cuts_anyway = visit.cut_node || visit.window.fails_high(visit.tt_value());
    return {.move_plies =
                adjusted_by("negative extension", node, move, cuts_anyway ? -negative_extension_plies : 0)};
}

}  // namespace ivory::search::IVORY_TIER
