#pragma once

#include "search/search_steps.hpp"

namespace ivory::search::IVORY_TIER {

IVORY_TUNABLE(singular_min_depth, 6, 4, 9);
IVORY_TUNABLE(singular_margin_in_16ths, 18, 8, 48);
IVORY_TUNABLE(double_extension_margin, 14, 0, 60);
IVORY_TUNABLE(double_extension_pv_margin, 100, 40, 240);
IVORY_TUNABLE(triple_extension_margin, 60, 40, 240);
IVORY_TUNABLE(low_depth_singular_margin, 12, 0, 80);
IVORY_TUNABLE(extension_budget, 16, 8, 32);

/// Whether a move only takes back the mover's last one. That is often forced, but leads nowhere new.
inline bool is_shuffling(const Node& node, Move move) {
    const Move previous = node.before(2).move;
    return node.reversible_plies >= 4 && move == Move{previous.to(), previous.from()} &&
           !node.position.is_noisy(move);
}

/// Extends the move by as many of `plies` as its line may still gain. Without a budget, a line of forced
/// moves would never get shallower.
[[gnu::always_inline]] inline Extension within_budget(const Node& node, Move move, Depth plies,
                                                      Depth root_depth) {
    const Depth allowed = std::max(extension_budget + root_depth / 2 - node.extended_plies, 0);
    return {.plies = plies + adjusted_by("extension budget", node, move, std::min(allowed - plies, 0))};
}

/// Single reply extension: a check that has only one answer costs little to follow. The move has been made.
[[gnu::always_inline]] inline Depth AlphaBeta::single_reply_extension(const Node& node) const {
    if (!node.child().in_check || count_moves(node.child().position) != 1) return 0;
    const Depth plies = adjusted_by("single reply extension", node, node.move, 1);
    return within_budget(node, node.move, plies, root_depth_).plies;
}

/// Low-depth singular extension: with no depth for a search of the other moves, a TT move that failed high in
/// a position that looks bad is taken to be the only one.
[[gnu::always_inline]] inline Extension AlphaBeta::low_depth_singular_extension(const Visit& visit,
                                                                                Move move) const {
    const Node& node = visit.node;
    const bool looks_bad =
        !node.in_check && node.eval.value <= visit.window.alpha - low_depth_singular_margin;
    if (!visit.cut_node || !looks_bad || visit.tt.bound() != Bound::lower) return {};
    return within_budget(node, move, adjusted_by("low-depth singular extension", node, move, 1), root_depth_);
}

/// Singular extension: the TT move is searched deeper if, in a search at half the depth without it, every
/// other move falls well short of its value.
template <NodeType type>
[[gnu::always_inline]] inline Extension AlphaBeta::singular_extension(const Visit& visit, Move move) {
    if (type == NodeType::root || move != visit.tt.move() || !includes(visit.tt.bound(), Bound::lower) ||
        visit.tt_value().is_decisive()) {
        return {};
    }
    // A line that is already twice as long as the iteration's depth is extended no further.
    if (visit.node.ply >= 2 * root_depth_ || is_shuffling(visit.node, move)) return {};
    if (visit.depth < singular_min_depth) return low_depth_singular_extension(visit, move);
    if (visit.tt.depth() < visit.depth - 3 || !is_on("singular extension")) return {};
    const Value singular_beta = visit.tt_value() - visit.depth * singular_margin_in_16ths / 16;
    const Value others = search<NodeType::non_pv>(visit.node, Window::null_below(singular_beta),
                                                  visit.depth / 2 - 1, visit.cut_node, move);
    if (stopped_) return {.cutoff = {"stop", Value::draw()}};

    if (const int gap = singular_beta - others; gap > 0) {
        // Double and triple extensions: the wider the gap, the more surely the move is forced.
        Depth plies = adjusted_by("singular extension", visit.node, move, 1);
        if (gap > (type == NodeType::pv ? double_extension_pv_margin : double_extension_margin))
            plies += adjusted_by("double extension", visit.node, move, 1);
        if (type == NodeType::non_pv && gap > triple_extension_margin && !visit.tt_move_is_noisy())
            plies += adjusted_by("triple extension", visit.node, move, 1);
        return within_budget(visit.node, move, plies, root_depth_);
    }
    // Multi-cut: a second move reaches beta too, so the node is taken to fail high.
    if (type == NodeType::non_pv && visit.window.fails_high(others) && !others.is_decisive() &&
        is_on("multi-cut"))
        return {.cutoff = {"multi-cut", others}};
    // Negative extension: other moves are about as good, so the TT move is reduced if a cutoff is likely
    // anyway.
    const Depth plies = visit.cut_node || visit.window.fails_high(visit.tt_value()) ? -3 : 0;
    return {.plies = adjusted_by("negative extension", visit.node, move, plies)};
}

}  // namespace ivory::search::IVORY_TIER
