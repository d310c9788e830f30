#pragma once

// The alpha-beta search. Start at search(), below. Its steps are declared by the file that defines them.
// A step that takes a const Visit leaves its window, depth and best value alone. A const or static step
// changes no history and no TT entry.

#include <optional>

#include "eval/evaluator.hpp"
#include "search/move_picker.hpp"
#include "search/repetition.hpp"
#include "search/search_core.hpp"
#include "search/trace/hooks.hpp"

namespace ivory::search::IVORY_TIER {

/// A value with which a rule ends a node's search early, or none. GCC would pass a std::optional through
/// memory, and stall.
class Cutoff {
public:
    Cutoff() = default;
    /// None, if the rule is turned off.
    Cutoff(RuleName rule, Value value) : value_(rule ? value : none), rule_(rule) {}
    explicit operator bool() const { return value_ != none; }
    /// The value for the node's search to return.
    [[gnu::always_inline]] Value end(const Node& node) const { return cut_by(rule_, node, value_); }

private:
    static constexpr Value none = Value::infinite() + 1;
    Value value_ = none;
    RuleName rule_;
};

/// A move about to be searched.
struct Candidate {
    Move move;
    bool is_quiet = false;
    int base_reduction = 0;  ///< From the depth and the move count alone, in 1024ths of a ply.
    int history = 0;         ///< For reductions.
    /// A noisy move's capture history, or a quiet one's by the last two moves and the pawns.
    int pruning_history = 0;
    int main_history = 0;
};

/// What the pruning rules say of one move.
struct MovePruning {
    RuleName skips_move{};
    RuleName skips_quiets{};             ///< The quiet moves after it.
    Value assumed = -Value::infinite();  ///< What the skipped move is taken to be worth.
};

struct Extension {
    Depth node_plies = 0;  ///< For this move and all that follow.
    Depth move_plies = 0;
    Cutoff cutoff{};  ///< By multi-cut, or because the search was stopped.
};

class AlphaBeta final : public SearchCore {
public:
    AlphaBeta(TranspositionTable& tt, CorrectionHistory& corrections);

    static void* operator new(std::size_t bytes) { return allocate_large(bytes); }
    static void operator delete(void* memory) { free_large(memory, sizeof(AlphaBeta)); }

    void clear() override;
    void set_root(const Game& game, const eval::Network& network, tablebase::Prober& prober, Value contempt,
                  Supervisor& supervisor) override;
    std::optional<Value> search_root(std::span<RootMove> moves, Window window, Depth depth,
                                     std::optional<Value> first_line) override;
    std::uint64_t nodes() const override { return nodes_; }

private:
    template <NodeType type>
    Value search(Node& node, Window window, Depth depth, bool cut_node = false, Move excluded = {});

    // search_steps.hpp
    Node& make_move(Node& node, Move move);
    Node& make_null_move(Node& node);
    template <NodeType type>
    Cutoff enter_node(Node& node, Window& window);
    void prefetch_children(const Node& node, Move move, const MovePicker& picker) const;
    template <NodeType type>
    TTEntry probe_tt(Node& node) const;
    template <NodeType type>
    Cutoff tt_cutoff(const Visit& visit);
    bool is_tt_value_stale(const Visit& visit) const;
    void store_tt(const Node& node, Move move, Value value, Depth depth, Bound bound);
    template <NodeType type>
    Cutoff probe_tablebase(Visit& visit);
    template <NodeType type>
    static void update_best(Visit& visit, Move move, Value value);
    RootMove* root_move(Move move) const;
    void update_root_move(const Visit& visit, Move move, Value value);
    template <NodeType type>
    Value finish_node(Visit& visit);

    // static_eval.hpp
    StaticEval static_eval(const Node& node, TTEntry tt);
    void evaluate_node(Node& node, TTEntry tt);
    static bool is_improving(const Node& node);
    void trace_entry(const Node& node, Window window, Depth depth, Move excluded = {});

    // pruning.hpp
    Cutoff prune_node(const Visit& visit);
    Cutoff razoring(const Visit& visit);
    bool looks_lost(const Visit& visit) const;
    Cutoff reverse_futility_pruning(const Visit& visit) const;
    Cutoff null_move_pruning(const Visit& visit);
    Cutoff probcut(const Visit& visit);
    template <NodeType type>
    static MovePruning prune_move(const Visit& visit, const Candidate& candidate, const MovePicker& picker);

    // extensions.hpp
    template <NodeType type>
    Extension singular_extension(const Visit& visit, Move move);
    template <NodeType type>
    Depth further_extension(const Visit& visit, Move move, int gap) const;
    Depth single_reply_extension(const Node& node) const;
    Depth within_budget(const Node& node, Move move, Depth plies) const;

    // reductions.hpp
    static Depth depth_in_hindsight(const Visit& visit);
    template <NodeType type>
    static Depth internal_iterative_reduction(const Visit& visit);
    template <NodeType type>
    Candidate candidate_for(const Visit& visit, Move move) const;
    template <NodeType type>
    Value lmr_search(const Visit& visit, const Candidate& candidate, Depth& depth);
    template <NodeType type>
    Value pvs(const Visit& visit, const Candidate& candidate, Depth extension);

    // history_updates.hpp
    void update_history_by_eval(const Node& node);
    void update_history_for_best_move(const Visit& visit);
    void update_history_on_tt_cutoff(const Visit& visit);
    void update_history_on_fail_low(const Visit& visit);
    void update_correction_history(const Visit& visit);

    // quiescence.hpp
    Value follow_mate(const Visit& visit);
    template <NodeType type>
    Value quiescence(Node& node, Window window);

    Node& root() { return stack_[Node::max_look_back]; }
    /// What a draw by rule is worth to the node's mover, given the contempt.
    Value draw_value(const Node& node) const { return draw_values_[node.ply & 1]; }

    TranspositionTable& tt_;
    CorrectionHistory& corrections_;
    tablebase::Prober* prober_ = nullptr;
    Supervisor* supervisor_ = nullptr;
    std::array<Value, 2> draw_values_;  ///< For the root's mover, and for the opponent.
    std::uint64_t nodes_ = 0;
    std::uint64_t granted_nodes_ = 0;
    bool stopped_ = false;

    std::span<RootMove> root_moves_;
    std::uint64_t nodes_at_last_root_move_ = 0;
    std::optional<Value> first_line_;
    Depth root_depth_ = 0;
    int root_window_width_ = 1;
    std::array<Move, max_ply + 2> last_pv_{};  ///< That of the search before, ended by no move.
    int selective_depth_ = 0;
    int nmp_min_ply_ = 0;  ///< While a null move is being verified, none is tried before this ply.

    KeyHistory keys_;
    std::array<Node, Node::max_look_back + max_ply + 3> stack_;
    /// For late move reductions: the logarithm of each depth and move count, in 32nds.
    std::array<int, MoveList::capacity> logarithms_{};
    eval::Evaluator evaluator_;
    MoveHistory history_;
};

template <NodeType type>
Value AlphaBeta::search(Node& node, Window window, Depth depth, bool cut_node, Move excluded) {
    constexpr bool is_root = type == NodeType::root;
    if constexpr (!is_root) {
        if (depth <= 0) return quiescence<type>(node, window);
    }
    assert(!cut_node || type == NodeType::non_pv);
    trace_entry(node, window, depth, excluded);
    if (const Cutoff cutoff = enter_node<type>(node, window)) return cutoff.end(node);

    Visit visit{node, window, std::min(depth, max_ply - 1), cut_node, excluded};
    // A TT entry speaks of all the moves, so a singular search cannot use it. Its node is evaluated already.
    if (!excluded) visit.tt = probe_tt<type>(node);
    if (const Cutoff cutoff = tt_cutoff<type>(visit)) return cutoff.end(node);
    node.child().child().cutoff_count = 0;
    node.move_count = node.move_history = 0;
    if (!excluded) {
        evaluate_node(node, visit.tt);
        update_history_by_eval(node);
        visit.depth = depth_in_hindsight(visit);
    }
    visit.improving = is_improving(node);
    if (const Cutoff cutoff = probe_tablebase<type>(visit)) return cutoff.end(node);
    if (const Cutoff cutoff = type == NodeType::non_pv ? prune_node(visit) : Cutoff{})
        return cutoff.end(node);
    visit.depth += internal_iterative_reduction<type>(visit);
    // Count the node as improving if its evaluation already reaches beta.
    visit.improving |= !node.in_check && visit.window.fails_high(node.eval.value);

    MovePicker picker{node, history_, is_root ? root_moves_.front().move : visit.tt.move(),
                      MovePicker::Scope::all};
    node.threatened = picker.threatened();
    while (const Move move = picker.next()) {
        if (is_root ? root_move(move) == nullptr : move == excluded) continue;
        ++visit.move_count;
        if constexpr (is_root) supervisor_->begin_root_move(move, visit.move_count);
        const Candidate candidate = candidate_for<type>(visit, move);
        const MovePruning pruning = prune_move<type>(visit, candidate, picker);
        trace_turn(node, move, pruning.skips_move);
        if (pruning.skips_quiets) {
            trace_skipped_quiets(pruning.skips_quiets, node);
            picker.skip_quiets();
        }
        if (pruning.skips_move) {
            visit.best_value = std::max(visit.best_value, pruning.assumed);
            continue;
        }

        prefetch_children(node, move, picker);
        const Extension extension = singular_extension<type>(visit, move);
        if (extension.cutoff) return extension.cutoff.end(node);
        visit.depth += extension.node_plies;
        const Value value = pvs<type>(visit, candidate, extension.move_plies);
        if (stopped_) return Value::draw();

        if constexpr (is_root) update_root_move(visit, move, value);
        update_best<type>(visit, move, value);
        if (visit.window.fails_high(value)) break;
        visit.note_tried(move, candidate.is_quiet);
    }
    return finish_node<type>(visit);
}

}  // namespace ivory::search::IVORY_TIER
