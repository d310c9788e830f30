#pragma once

// Stepping down the tree, and what the rules say about the path.

#include "search/alpha_beta.hpp"

namespace ivory::search::IVORY_TIER {

[[gnu::noinline]] inline Node& AlphaBeta::play(Node& node, Move move) {
    node.move = move;
    node.arrival = arrival_of(node.position, move);
    node.move_is_noisy = node.position.is_noisy(move);

    Node& child = node.child();
    const BoardChange change = child.position.make_move<fast::BoardEditor>(node.position, move);
    corrections_.prefetch(child);
    child.frame = node.frame + 1;
    evaluator_.record(child.frame, change);
    child.reversible_plies = std::min(node.reversible_plies + 1, child.position.halfmove_clock());
    child.in_check = fast::Generator::in_check(child.position);
    key_at(child.ply) = child.position.key();

    if (++nodes_ >= granted_nodes_) [[unlikely]] {
        granted_nodes_ = nodes_ + supervisor_->grant(nodes_);
        stopped_ = stopped_ || granted_nodes_ == nodes_;
    }
    return child;
}

inline Node& AlphaBeta::pass(Node& node) {
    node.move = Move{};
    node.arrival = 0;
    node.move_is_noisy = false;

    Node& child = node.child();
    child.position.make_null_move(node.position);
    child.frame = node.frame;
    child.reversible_plies = 0;
    child.in_check = false;
    key_at(child.ply) = child.position.key();
    return child;
}

/// What could be repeated once within the tree can be repeated again, so that counts as a draw. Of the game's
/// own positions, set_root() keeps only those that have stood twice.
inline bool AlphaBeta::repeats(const Node& node) const {
    for (int plies = 4; plies <= node.reversible_plies; plies += 2) {
        if (key_at(node.ply - plies) == node.position.key()) return true;
    }
    return false;
}

/// Upcoming repetition: if one move leads back to a position of the path, the mover has a draw in hand.
inline bool AlphaBeta::can_repeat(const Node& node) const {
    const auto move_key = [&](int plies) {
        return node.before(plies).position.key() ^ node.before(plies - 1).position.key() ^
               zobrist::black_to_move;
    };
    const int farthest = std::min(node.reversible_plies, node.ply - 1);
    if (farthest < 3) return false;
    Key opponents_moves = move_key(1);
    for (int plies = 3; plies <= farthest; plies += 2) {
        opponents_moves ^= move_key(plies);
        if (opponents_moves != 0) continue;
        // The opponent's men are back where they were, so only the mover's can differ.
        const Board& board = node.position.board();
        SquareSet changed = fast::differing_squares(board, node.before(plies).position.board());
        if (changed.size() != 2) continue;
        const Square one = *changed;
        ++changed;
        if (board[one] ? classic::attacks(board, one, *changed) : classic::attacks(board, *changed, one))
            return true;
    }
    return false;
}

[[gnu::noinline]] inline bool is_checkmate(const Node& node) {
    if (!node.in_check) return false;
    MoveList moves;
    fast::Generator{node.position}.generate<MoveKind::any>(moves);
    return moves.empty();
}

template <NodeKind kind>
[[gnu::always_inline]] inline Verdict AlphaBeta::settled_by_rule(Visit& visit) {
    Node& node = visit.node;
    if constexpr (kind != NodeKind::scout) {
        node.best_line.clear();
        selective_depth_ = std::max(selective_depth_, node.ply);
    }
    if constexpr (kind == NodeKind::root) return {};

    if (stopped_ || node.ply >= max_ply) return Value::draw();
    const Position& position = node.position;
    if (position.halfmove_clock() >= fifty_move_plies) {
        return is_checkmate(node) ? Value::mated_in(node.ply) : Value::draw();
    }
    if (repeats(node) || (position.men() <= 4 && position.has_insufficient_material())) return Value::draw();

    Window& window = visit.window;
    if (window.alpha < Value::draw() && can_repeat(node)) window.alpha = Value::draw();
    // Mate distance: no line from here can beat a mate that is nearer the root.
    window.alpha = std::max(window.alpha, Value::mated_in(node.ply));
    window.beta = std::min(window.beta, Value::mate_in(node.ply));
    if (window.alpha >= window.beta) return window.alpha;
    return {};
}

}  // namespace ivory::search::IVORY_TIER
