#pragma once

// The tree walk. Each step of search() is defined in the file that its group names.

#include <optional>

#include "eval/evaluator.hpp"
#include "search/move_picker.hpp"
#include "search/search_core.hpp"

namespace ivory::search::IVORY_TIER {

/// A score that ends a node's search, or none. GCC would pass a std::optional through memory, and stall.
class Verdict {
public:
    Verdict() = default;
    Verdict(Value score) : score_(score) {}  // NOLINT(google-explicit-constructor)
    explicit operator bool() const { return score_ != none; }
    Value operator*() const { return score_; }

private:
    static constexpr Value none = Value::infinite() + 1;
    Value score_ = none;
};

/// A move about to be searched.
struct Candidate {
    Move move;
    bool is_quiet;
    int history;
    int base_reduction;  ///< In parts of a ply.
};

class AlphaBeta final : public Walker {
public:
    explicit AlphaBeta(Table& table);

    static void* operator new(std::size_t bytes) { return allocate_large(bytes); }
    static void operator delete(void* memory) { free_large(memory, sizeof(AlphaBeta)); }

    void forget() override;
    void set_root(const Game& game, const eval::Network& network, tablebase::Oracle& oracle,
                  Supervisor& supervisor) override;
    std::optional<Value> search_root(std::span<RootMove> moves, Window window, Depth depth) override;
    std::uint64_t nodes() const override { return nodes_; }

private:
    template <NodeKind kind>
    Value search(Node& node, Window window, Depth depth, Expect expect = Expect::fail_low,
                 Move excluded = {});
    // quiescence.hpp
    template <NodeKind kind>
    Value quiesce(Node& node, Window window);
    Verdict stand_pat(Visit& visit);
    static bool is_hopeless_capture(Visit& visit, Move move, const MovePicker& picker);

    // path.hpp
    Node& play(Node& node, Move move);
    Node& pass(Node& node);
    bool repeats(const Node& node) const;
    bool can_repeat(const Node& node) const;
    template <NodeKind kind>
    Verdict settled_by_rule(Visit& visit);

    // assessment.hpp
    template <NodeKind kind>
    Verdict settled_by_table(Visit& visit);
    void evaluate(Visit& visit);
    template <NodeKind kind>
    void assess(Visit& visit);
    template <NodeKind kind>
    Verdict settled_by_tablebase(const Visit& visit);

    // pruning.hpp
    template <NodeKind kind>
    bool is_left_out(const Visit& visit, Move move) const;
    template <NodeKind kind>
    Verdict prune_node(Visit& visit);
    Verdict prune_by_passing(Visit& visit);
    Verdict prune_by_capturing(Visit& visit);
    Candidate candidate_for(const Visit& visit, Move move) const;
    static bool is_futile(Visit& visit, const Candidate& candidate, MovePicker& picker);

    // descent.hpp
    struct Extension {
        Depth plies = 0;
        Verdict cutoff;
    };
    template <NodeKind kind>
    Extension extend(Visit& visit, Move move);
    template <NodeKind kind>
    Value search_child(Visit& visit, const Candidate& candidate, Depth depth);
    template <NodeKind kind>
    Value scout_reduced(Visit& visit, const Candidate& candidate, Depth& depth);

    // conclusion.hpp
    template <NodeKind kind>
    static void consider(Visit& visit, Move move, Value score);
    RootMove* root_move(Move move) const;
    void note_at_root(const Visit& visit, Move move, Value score);
    template <NodeKind kind>
    Value conclude(Visit& visit);
    void learn_from_best_move(const Visit& visit);
    void learn_from_failure(const Visit& visit);
    void remember(const Visit& visit, Move move, Value score, Depth depth, Bound bound);

    Key& key_at(int ply) { return keys_[fifty_move_plies + ply]; }
    Key key_at(int ply) const { return keys_[fifty_move_plies + ply]; }
    Node& root() { return nodes_on_path_[Node::longest_look_back]; }

    Table& table_;
    tablebase::Oracle* oracle_ = nullptr;
    Supervisor* supervisor_ = nullptr;
    std::uint64_t nodes_ = 0;
    std::uint64_t granted_nodes_ = 0;
    bool stopped_ = false;

    std::span<RootMove> root_moves_;
    std::uint64_t nodes_at_last_root_move_ = 0;
    Depth root_depth_ = 0;
    int selective_depth_ = 0;
    int no_passing_before_ply_ = 0;

    /// The game's last positions, then the path's.
    std::array<Key, fifty_move_plies + max_ply + 1> keys_{};
    std::array<Node, Node::longest_look_back + max_ply + 3> nodes_on_path_;
    /// A logarithm for each depth and move count, in 32nds.
    std::array<int, MoveList::capacity> logarithms_{};
    eval::Evaluator evaluator_;
    MoveHistory history_;
    CorrectionHistory corrections_;
};

template <NodeKind kind>
Value AlphaBeta::search(Node& node, Window window, Depth depth, Expect expect, Move excluded) {
    if constexpr (kind != NodeKind::root) {
        if (depth <= 0) return quiesce<kind>(node, window);
    }
    Visit visit{node, window, std::min(depth, max_ply - 1), expect, excluded};
    if (const Verdict score = settled_by_rule<kind>(visit)) return *score;
    if (const Verdict score = settled_by_table<kind>(visit)) return *score;
    assess<kind>(visit);
    if (const Verdict score = settled_by_tablebase<kind>(visit)) return *score;
    if (const Verdict score = prune_node<kind>(visit)) return *score;

    const Move first = kind == NodeKind::root ? root_moves_.front().move : visit.entry.move();
    MovePicker picker{node, history_, first, MovePicker::Scope::all};
    node.threatened = picker.threatened();
    while (const Move move = picker.next()) {
        if (is_left_out<kind>(visit, move)) continue;
        ++visit.move_count;
        table_.prefetch(node.position.likely_key_after(move));
        const Candidate candidate = candidate_for(visit, move);
        if (kind != NodeKind::root && is_futile(visit, candidate, picker)) continue;

        const Extension extension = extend<kind>(visit, move);
        if (stopped_) return Value::draw();
        if (extension.cutoff) return *extension.cutoff;
        const Value score = search_child<kind>(visit, candidate, visit.depth - 1 + extension.plies);
        if (stopped_) return Value::draw();

        if constexpr (kind == NodeKind::root) note_at_root(visit, move, score);
        consider<kind>(visit, move, score);
        if (visit.window.closes_on(score)) break;
        if (move != visit.best_move) visit.failures(candidate.is_quiet).add(move);
    }
    return conclude<kind>(visit);
}

}  // namespace ivory::search::IVORY_TIER
