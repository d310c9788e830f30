#pragma once

// A record of what the search does along one line. Only a copy of the core that is compiled for the purpose
// calls the Tracer: see hooks.hpp.

#include <optional>
#include <string_view>
#include <variant>
#include <vector>

#include "search/search_core.hpp"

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

struct Trace {
    std::vector<TraceStep> steps;  ///< Of the last iteration.
    Report report;
};

/// While it lives, the traced core on its thread reports to it. It ignores nodes and moves off its line.
class Tracer {
public:
    explicit Tracer(std::span<const Move> line);
    ~Tracer();
    Tracer(const Tracer&) = delete;
    Tracer& operator=(const Tracer&) = delete;

    static Tracer& current();

    bool follows(const Node& node) const;
    void record(const Node& node, const TraceStep::Event& event);
    void record(const Node& node, Move move, const TraceStep::Rule& rule);
    /// The move loop has come to this move.
    void take_turn(const Node& node, Move move);
    /// A rule has pruned all the quiet moves that are left.
    void skip_quiets(const Node& node, std::string_view rule);
    /// Records the result, and before it why the line's move had no turn, if so.
    void finish(const Visit& visit);

    /// Hands over the steps so far, and starts afresh.
    std::vector<TraceStep> take_steps();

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
};

namespace traced {
std::unique_ptr<SearchCore> make_search_core(TranspositionTable& tt);
}

}  // namespace ivory::search
