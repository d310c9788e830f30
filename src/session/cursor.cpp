#include "session/cursor.hpp"

#include <algorithm>
#include <iterator>
#include <vector>

namespace ivory::session {

Events go_to(State& state, NodeId node) {
    const bool is_there = node == state.node() && !state.shows_next_start;
    if (!state.has_game() || state.draft || is_there || !state.tree.contains(node)) return {};
    state.look_at(node);
    return {CursorMoved{}};
}

Events go_to_ply(State& state, int ply) { return go_to(state, state.tree.main_line_node(ply)); }

Events go_to_present(State& state) { return go_to(state, state.tree.end()); }

Events step(State& state, int plies) {
    NodeId target = state.node();
    for (; plies < 0 && target != GameTree::root; ++plies) target = state.tree[target].parent;
    for (; plies > 0 && state.tree.next(target); --plies) target = *state.tree.next(target);
    return go_to(state, target);
}

Events switch_variation(State& state, int places) {
    if (state.node() == GameTree::root) return {};
    const std::vector<NodeId>& moves = state.tree[state.tree[state.node()].parent].children;
    const auto place = std::ranges::find(moves, state.node()) - moves.begin();
    return go_to(state, moves[(place + places + std::ssize(moves)) % std::ssize(moves)]);
}

Events set_flip(State& state, Flip mode) {
    state.flip = mode;
    state.facing.reset();
    return {StatusChanged{}};
}

Events flip(State& state) {
    return set_flip(state, state.bottom() == Colour::white ? Flip::black_below : Flip::white_below);
}

Events face_human(State& state) {
    state.facing = state.seats.only_human();
    return {StatusChanged{}};
}

}  // namespace ivory::session
