#pragma once

// A record of what the search does along one line, and counts of what it does everywhere. Only a copy of the
// core that is compiled for the purpose calls the Tracer: see hooks.hpp.

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <variant>
#include <vector>

#include "search/search_core.hpp"
#include "search/trace/rules.hpp"

namespace ivory::search {

/// Something that happened at a node of the line. Values are for the side to move there.
struct TraceStep {
    /// The search enters the node. It may do so many times in one iteration.
    struct Entry {
        Depth depth;  ///< 0 in quiescence.
        Window window;
        std::optional<Value> static_eval;  ///< None in check.
        TTEntry tt;
        Move excluded;
    };
    enum class Effect : std::uint8_t {
        changes_node_depth,
        raises_alpha,
        lowers_beta,
        searches_node_again,
        // These act on the line's next move.
        changes_move_depth,
        tries_move,  ///< Before the move loop, at a depth of its own.
        searches_move_again,
        prunes_move
    };
    struct Rule {
        std::string_view name;
        Effect effect;
        Depth plies = 0;  ///< A try's depth, or a change of depth: negative for a reduction.
    };
    /// A rule ends the node's search early.
    struct Cut {
        std::string_view rule;
        Value value;
    };
    /// The node's moves have been searched.
    struct Result {
        Value value;
        Bound bound;
        Move best_move;
    };
    using Event = std::variant<Entry, Rule, Cut, Result>;

    int ply;
    Event event;
};

/// Counts over all iterations.
struct Statistics {
    std::array<std::uint64_t, named_rules.size()> applied{};  ///< By rule.
    std::uint64_t tt_probes = 0;
    std::uint64_t tt_hits = 0;
    std::uint64_t beta_cutoffs = 0;  ///< In the move loop, outside quiescence.
    std::uint64_t first_move_cutoffs = 0;
    std::vector<std::uint64_t> nodes_by_depth;  ///< The total after each iteration.

    /// The effective one: by what factor each ply multiplied the nodes, over the second half of the depths.
    /// None with less than two depths.
    std::optional<double> branching_factor() const;
};

struct Trace {
    std::vector<TraceStep> steps;  ///< Of the last iteration.
    Statistics statistics;
    Report report;
};

/// While it lives, the traced core on its thread reports to it. It records only the nodes and moves of its
/// line. A rule is given by its number.
class Tracer {
public:
    Tracer(std::span<const Move> line, RuleSet disabled_rules);
    ~Tracer();
    Tracer(const Tracer&) = delete;
    Tracer& operator=(const Tracer&) = delete;

    static Tracer& current();

    bool is_on(int rule) const { return !disabled_rules_[rule]; }
    void count(int rule) { ++statistics_.applied[rule]; }
    void count_probe(TTEntry entry);
    void enter(const Node& node) { has_skipped_quiets_[node.ply] = false; }

    bool follows(const Node& node) const;
    void record(const Node& node, const TraceStep::Event& event);
    void record(const Node& node, Move move, const TraceStep::Rule& rule);
    /// The move loop has come to this move. `pruned_by` is negative if no rule prunes it.
    void take_turn(const Node& node, Move move, int pruned_by);
    /// A rule has pruned all the quiet moves that are left.
    void skip_quiets(const Node& node, int rule);
    /// Records the result, and before it why the line's move had no turn, if so.
    void finish(const Visit& visit);

    /// An iteration has ended, and another follows.
    void next_iteration(std::uint64_t nodes);
    /// Hands over the record of a search that has ended with this report.
    Trace take_trace(Report report);

private:
    /// What has become of the line's next move, in one visit to a node.
    struct Fate {
        bool had_turn = false;
        std::string_view quiets_skipped_by;
    };

    bool is_next(const Node& node, Move move) const;
    std::string_view rule_that_denied_turn(const Visit& visit) const;

    std::span<const Move> line_;
    std::vector<Fate> fates_;  ///< Of the visits that have not ended, the innermost last.
    std::vector<TraceStep> steps_;
    RuleSet disabled_rules_;
    Statistics statistics_;
    int last_pruned_by_ = -1;
    std::array<bool, max_ply + 1> has_skipped_quiets_{};  ///< By ply.
};

namespace traced {
std::unique_ptr<SearchCore> make_search_core(TranspositionTable& tt, CorrectionHistory& corrections);
}

}  // namespace ivory::search
