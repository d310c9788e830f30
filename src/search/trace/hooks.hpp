#pragma once

// How each rule of the search names itself for the console's `trace`. The hooks are empty, except in the copy
// of the core that traced_core.cpp compiles.

#include <type_traits>

#include "search/trace/tracer.hpp"

namespace ivory::search::IVORY_TIER {

#if defined(IVORY_TRACED)
inline constexpr bool is_traced = true;
#else
inline constexpr bool is_traced = false;
#endif

/// A rule that applies, or none, which tests false. Outside the traced core it is only a bool.
class RuleName {
public:
    RuleName() = default;
    RuleName(const char* text) : text_(text) {}  // NOLINT(google-explicit-constructor)
    explicit operator bool() const { return static_cast<bool>(text_); }
#if defined(IVORY_TRACED)
    std::string_view text() const { return text_; }
#else
    static std::string_view text() { return {}; }
#endif

private:
    std::conditional_t<is_traced, const char*, bool> text_{};
};

[[gnu::always_inline]] inline RuleName rule_if(bool applies, const char* text) {
    return applies ? text : nullptr;
}

using Effect = TraceStep::Effect;

/// The rule acts on the node.
[[gnu::always_inline]] inline void trace_rule(RuleName rule, Effect effect, const Node& node,
                                              Depth plies = 0) {
    if constexpr (is_traced) Tracer::current().record(node, TraceStep::Rule{rule.text(), effect, plies});
}

/// The rule acts on one of the node's moves.
[[gnu::always_inline]] inline void trace_rule(RuleName rule, Effect effect, const Node& node, Move move,
                                              Depth plies = 0) {
    if constexpr (is_traced) Tracer::current().record(node, move, {rule.text(), effect, plies});
}

/// Returns `plies`, by which the rule extends the node, or reduces it if they are negative.
[[gnu::always_inline]] inline Depth adjusted_by(RuleName rule, const Node& node, Depth plies) {
    trace_rule(rule, Effect::changes_node_depth, node, plies);
    return plies;
}

/// The same for one of its moves.
[[gnu::always_inline]] inline Depth adjusted_by(RuleName rule, const Node& node, Move move, Depth plies) {
    if (plies != 0) trace_rule(rule, Effect::changes_move_depth, node, move, plies);
    return plies;
}

/// Returns `value`, with which the rule ends the node's search.
[[gnu::always_inline]] inline Value cut_by(RuleName rule, const Node& node, Value value) {
    if constexpr (is_traced) Tracer::current().record(node, TraceStep::Cut{rule.text(), value});
    return value;
}

/// The move loop has come to `move`. A rule may prune it.
[[gnu::always_inline]] inline void trace_turn(const Node& node, Move move, RuleName pruned_by) {
    if constexpr (is_traced) Tracer::current().take_turn(node, move);
    if (pruned_by) trace_rule(pruned_by, Effect::prunes_move, node, move);
}

/// The rule prunes all the quiet moves that are left.
[[gnu::always_inline]] inline void trace_skipped_quiets(RuleName rule, const Node& node) {
    if constexpr (is_traced) Tracer::current().skip_quiets(node, rule.text());
}

/// The move loop is over. Returns the best value.
[[gnu::always_inline]] inline Value result_of(const Visit& visit) {
    if constexpr (is_traced) Tracer::current().finish(visit);
    return visit.best_value;
}

}  // namespace ivory::search::IVORY_TIER
