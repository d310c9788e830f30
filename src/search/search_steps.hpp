#pragma once

// The steps that every alpha-beta search has: making moves, draws, table probes, and keeping the result.

#include <utility>

#include "search/alpha_beta.hpp"

namespace ivory::search::IVORY_TIER {

/// Returns the child. Nothing is ever unmade, since the parent keeps its own position.
[[gnu::noinline]] inline Node& AlphaBeta::make_move(Node& node, Move move) {
    node.set_move(move);
    Node& child = node.child();
    const BoardChange change = child.position.make_move<fast::BoardEditor>(node.position, move);
    corrections_.prefetch(child);
    child.frame = node.frame + 1;
    evaluator_.push(child.frame, change, child.position);
    child.reversible_plies = std::min(node.reversible_plies + 1, child.position.halfmove_clock());
    child.extended_plies = node.extended_plies;
    child.follows_pv = node.follows_pv && move == last_pv_[node.ply];
    child.in_check = fast::Generator::in_check(child.position);
    keys_.set(child.ply, child.position.key());

    if (++nodes_ >= granted_nodes_) [[unlikely]] {
        granted_nodes_ = nodes_ + supervisor_->grant(nodes_, child.position);
        stopped_ = stopped_ || granted_nodes_ == nodes_;
    }
    return child;
}

inline Node& AlphaBeta::make_null_move(Node& node) {
    assert(!node.in_check);
    node.set_null_move();
    Node& child = node.child();
    child.position.make_null_move(node.position);
    child.frame = node.frame;
    child.reversible_plies = 0;
    child.extended_plies = node.extended_plies;
    child.follows_pv = false;
    child.in_check = false;
    keys_.set(child.ply, child.position.key());
    return child;
}

[[gnu::noinline]] inline std::size_t count_moves(const Position& position) {
    MoveList moves;
    fast::Generator{position}.generate<MoveKind::any>(moves);
    return moves.size();
}

/// Clears the node's PV, cuts off draws by rule, and narrows the window to the values that are possible.
template <NodeType type>
[[gnu::always_inline]] inline Cutoff AlphaBeta::enter_node(Node& node, Window& window) {
    assert(window.is_valid() && (type != NodeType::non_pv || window.is_null()));
    if constexpr (type != NodeType::non_pv) {
        assert(node.position.is_consistent());
        node.pv.clear();
        selective_depth_ = std::max(selective_depth_, node.ply);
    }
    if constexpr (type == NodeType::root) return {};

    if (stopped_ || node.ply >= max_ply) return {"ply limit", Value::draw()};
    const Position& position = node.position;
    if (position.halfmove_clock() >= fifty_move_plies) {
        if (node.in_check && count_moves(position) == 0) return {"checkmate", Value::mated_in(node.ply)};
        return {"fifty-move rule", draw_value(node)};
    }
    if (keys_.is_repetition(node)) return {"repetition", draw_value(node)};
    if (position.men() <= 4 && position.has_insufficient_material())
        return {"insufficient material", draw_value(node)};

    // Upcoming repetition: a mover who can repeat has at least a draw.
    if (window.alpha < draw_value(node) && is_on("upcoming repetition") && can_repeat(node)) {
        window.alpha = draw_value(node);
        if (window.alpha >= window.beta) return {"upcoming repetition", window.alpha};
        trace_rule("upcoming repetition", Effect::raises_alpha, node);
    }
    // Mate distance pruning: no line from here can beat a mate that is nearer the root.
    if (!is_on("mate distance pruning")) return {};
    window.alpha = std::max(window.alpha, Value::mated_in(node.ply));
    window.beta = std::min(window.beta, Value::mate_in(node.ply));
    if (window.alpha >= window.beta) return {"mate distance pruning", window.alpha};
    return {};
}

/// Whether a mate or a tablebase result from the TT lies beyond the fifty-move limit, so that it may have
/// been found with a lower counter.
inline bool is_too_late(Value value, const Position& position) {
    if (!value.is_decisive()) [[likely]]
        return false;
    const int plies = (value.is_mate() ? Value::mate_in(0) : Value::tb_win_in(0)) - std::max(value, -value);
    return position.halfmove_clock() + plies > fifty_move_plies;
}

/// Making a move takes less time than loading its TT entry, so the next move's is asked for too.
[[gnu::always_inline]] inline void AlphaBeta::prefetch_children(const Node& node, Move move,
                                                                const MovePicker& picker) const {
    tt_.prefetch(likely_tt_key_after(node.position, move));
    if (const Move next = picker.likely_next()) tt_.prefetch(likely_tt_key_after(node.position, next));
}

/// Also sets the node's `tt_pv` and `has_tt_entry`.
template <NodeType type>
[[gnu::always_inline]] inline TTEntry AlphaBeta::probe_tt(Node& node) const {
    TTEntry entry = tt_.probe(tt_key(node.position));
    if (is_too_late(entry.value(0), node.position))
        entry = {entry.move(), Value::draw(), entry.raw_eval(), 0, Bound::none, entry.tt_pv()};
    node.tt_pv = type != NodeType::non_pv || entry.tt_pv();
    node.has_tt_entry = static_cast<bool>(entry);
    trace_probe(entry);
    return entry;
}

/// The key does not tell the exact fifty-move counter, so a TT value is not trusted when each ply matters.
inline bool trusts_tt(const Visit& visit) {
    constexpr int max_trusted_clock = 90;
    return visit.position().halfmove_clock() < max_trusted_clock;
}

/// Whether the TT's value lies on one side of the null window for sure.
inline bool tt_decides(const Visit& visit) {
    return visit.tt.bounds(visit.window.beta, visit.node.ply) && trusts_tt(visit);
}

IVORY_TUNABLE(tt_surprise_min_depth, 3, 1, 9);
IVORY_TUNABLE(tt_check_min_depth, 7, 4, 12);

/// Whether the entry after the TT move lies on the other side of beta. It may be newer, or know of a draw.
inline bool AlphaBeta::is_tt_value_stale(const Visit& visit) const {
    if (visit.depth < tt_check_min_depth || !visit.tt.move() || visit.tt_value().is_decisive()) return false;
    const TTEntry next = tt_.probe(likely_tt_key_after(visit.position(), visit.tt.move()));
    return next.bound() != Bound::none && visit.window.fails_high(-next.value(visit.node.ply + 1)) !=
                                              visit.window.fails_high(visit.tt_value());
}

/// TT cutoff: a non-PV node takes the result of an earlier search of its position that was deep enough. A
/// clear fail-high must be a ply deeper, and at low depth a result of the unexpected kind is checked again.
template <NodeType type>
[[gnu::always_inline]] inline Cutoff AlphaBeta::tt_cutoff(const Visit& visit) {
    if constexpr (type != NodeType::non_pv) return {};
    const Value value = visit.tt_value();
    const bool fails_high = visit.window.fails_high(value);
    if (visit.tt.depth() < visit.depth + int{value > visit.window.beta} || !tt_decides(visit)) return {};
    if ((fails_high != visit.cut_node && visit.depth < tt_surprise_min_depth) || !is_on("TT cutoff"))
        return {};
    if (fails_high && visit.tt.move()) update_history_on_tt_cutoff(visit);
    if (is_tt_value_stale(visit)) return {};
    return {"TT cutoff", value};
}

[[gnu::always_inline]] inline void AlphaBeta::store_tt(const Node& node, Move move, Value value, Depth depth,
                                                       Bound bound) {
    tt_.store(tt_key(node.position),
              {move, value.nearer_by(node.ply), node.eval.raw, depth, bound, node.tt_pv});
}

/// A tablebase draw is exact, but a win is only a lower bound and a loss an upper one, since a mate would be
/// beyond them. If the bound gives no cutoff, it narrows the visit's window and limits its value.
template <NodeType type>
[[gnu::always_inline]] inline Cutoff AlphaBeta::probe_tablebase(Visit& visit) {
    if constexpr (type == NodeType::root) return {};
    if (visit.excluded || !prober_->should_probe(visit.position(), visit.depth)) return {};
    const std::optional<Value> value = prober_->probe(visit.position(), visit.node.ply);
    if (!value) return {};
    const Bound bound = value->is_win() ? Bound::lower : value->is_loss() ? Bound::upper : Bound::exact;
    if (bound == Bound::exact || bound == visit.window.bound_of(*value)) {
        // Stored as if from a deeper search, to save the next few probes.
        store_tt(visit.node, Move{}, *value, visit.depth + 6, bound);
        return {"tablebase", *value};
    }
    if (bound == Bound::lower) {
        if (*value > visit.window.alpha) trace_rule("tablebase", Effect::raises_alpha, visit.node);
        visit.best_value = *value;
        visit.window.alpha = std::max(visit.window.alpha, *value);
    } else {
        if (*value < visit.window.beta) trace_rule("tablebase", Effect::lowers_beta, visit.node);
        visit.max_value = *value;
        visit.window.beta = std::min(visit.window.beta, *value);
    }
    return {};
}

IVORY_TUNABLE(alpha_raise_min_depth, 4, 4, 7);
IVORY_TUNABLE(alpha_raise_max_depth, 11, 8, 18);
IVORY_TUNABLE(alpha_raise_plies, 2, 1, 3);

/// Takes in a move's value: updates the best value and move, the PV and alpha.
template <NodeType type>
[[gnu::always_inline]] inline void AlphaBeta::update_best(Visit& visit, Move move, Value value) {
    assert(value.is_valid());
    visit.best_value = std::max(visit.best_value, value);
    if (value <= visit.window.alpha) return;
    visit.best_move = move;
    if constexpr (type != NodeType::non_pv) {
        visit.node.pv.assign(move, visit.node.child().pv);
        if (visit.window.fails_high(value)) return;
        visit.window.alpha = value;
        // Alpha-raise reduction: once a move has raised alpha, the rest are searched less deep.
        const bool reduces = visit.depth >= alpha_raise_min_depth && visit.depth <= alpha_raise_max_depth;
        if (type == NodeType::pv && reduces && !value.is_decisive())
            visit.depth += adjusted_by("alpha-raise reduction", visit.node, -alpha_raise_plies);
    }
}

inline RootMove* AlphaBeta::root_move(Move move) const {
    const auto found = std::ranges::find(root_moves_, move, &RootMove::move);
    return found == root_moves_.end() ? nullptr : &*found;
}

inline void AlphaBeta::update_root_move(const Visit& visit, Move move, Value value) {
    RootMove& entry = *root_move(move);
    entry.nodes += nodes_ - std::exchange(nodes_at_last_root_move_, nodes_);
    if (visit.move_count > 1 && value <= visit.window.alpha) return;

    entry.sort_value = value;
    Line& line = entry.line;
    line.value = std::clamp(value, visit.window.alpha, visit.window.beta);
    line.bound = visit.window.bound_of(value);
    line.depth = root_depth_;
    line.selective_depth = selective_depth_;
    // A search that fails low finds no PV, so the last one stays.
    if (line.bound == Bound::upper) return;
    const std::span<const Move> replies = visit.node.child().pv.moves();
    line.moves.assign(1, move);
    line.moves.insert(line.moves.end(), replies.begin(), replies.end());
}

/// After the move loop: finds mate and stalemate, updates the histories, and stores the node's value.
template <NodeType type>
[[gnu::always_inline]] inline Value AlphaBeta::finish_node(Visit& visit) {
    Node& node = visit.node;
    if (visit.move_count == 0) {
        if (visit.excluded) return cut_by("no other move", node, visit.window.alpha);
        return node.in_check ? cut_by("checkmate", node, Value::mated_in(node.ply))
                             : cut_by("stalemate", node, draw_value(node));
    }

    visit.best_value = std::min(visit.best_value, visit.max_value);
    const Bound bound = visit.bound();
    if (visit.best_move) {
        update_history_for_best_move(visit);
    } else {
        update_history_on_fail_low(visit);
    }
    if (bound == Bound::lower) {
        ++node.cutoff_count;
        // Fail firm: a shallow search overstates its cutoffs, so the value is pulled toward beta.
        if (type == NodeType::non_pv && !visit.best_value.is_decisive() && !visit.window.beta.is_decisive()) {
            visit.best_value = visit.best_value - (visit.best_value - visit.window.beta) / (visit.depth + 1);
        }
    }
    if (visit.excluded) return result_of(visit);

    // A move that makes this node fail low is good, so the node is as important as its parent.
    if (bound == Bound::upper) node.tt_pv = node.tt_pv || node.before(1).tt_pv;
    update_correction_history(visit);
    // The root is not stored, since it may have been searched without some of its moves.
    if (type != NodeType::root) store_tt(node, visit.best_move, visit.best_value, visit.depth, bound);
    return result_of(visit);
}

}  // namespace ivory::search::IVORY_TIER
