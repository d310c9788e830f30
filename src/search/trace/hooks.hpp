#pragma once

// How each rule of the search names itself, for the console's `trace`, `stats` and `rule off`. The hooks are
// empty, except in the copy of the core that traced_core.cpp compiles. A rule that is turned off makes no
// Cutoff, skips no move and adjusts no depth. Only one that does more than that needs to ask is_on().

#include <cstdint>
#include <string_view>
#include <type_traits>

#include "search/trace/tracer.hpp"

namespace ivory::search::IVORY_TIER {

#if defined(IVORY_TRACED)
inline constexpr bool is_traced = true;
#else
inline constexpr bool is_traced = false;
#endif

/// One of named_rules, or none. It tests true if it is a rule that is not turned off. Outside the traced core
/// it is only a bool.
class RuleName {
public:
    RuleName() = default;
    consteval RuleName(const char* name) {  // NOLINT(google-explicit-constructor)
        int place = 0;
        while (named_rules.at(place).name != name) ++place;
        place_from_one_ = static_cast<decltype(place_from_one_)>(place + 1);
    }
    [[gnu::always_inline]] explicit operator bool() const {
        if constexpr (is_traced) return place_from_one_ && Tracer::current().is_on(number());
        return place_from_one_;
    }
    int number() const { return int{place_from_one_} - 1; }
    std::string_view text() const { return named_rules[number()].name; }

private:
    std::conditional_t<is_traced, std::uint8_t, bool> place_from_one_{};
};

[[gnu::always_inline]] inline bool is_on(RuleName rule) { return static_cast<bool>(rule); }

[[gnu::always_inline]] inline RuleName rule_if(bool condition, RuleName rule) {
    return condition ? rule : RuleName{};
}

/// Whether the rule is on. If so it is counted, as it is by each hook below.
[[gnu::always_inline]] inline bool applies(RuleName rule) {
    if (is_traced && rule) Tracer::current().count(rule.number());
    return is_on(rule);
}

using Effect = TraceStep::Effect;

/// The rule acts on the node.
[[gnu::always_inline]] inline void trace_rule(RuleName rule, Effect effect, const Node& node,
                                              Depth plies = 0) {
    if (is_traced && applies(rule))
        Tracer::current().record(node, TraceStep::Rule{rule.text(), effect, plies});
}

/// The rule acts on one of the node's moves. A try is not counted, but the cutoff that it may lead to is.
[[gnu::always_inline]] inline void trace_rule(RuleName rule, Effect effect, const Node& node, Move move,
                                              Depth plies = 0) {
    if (is_traced && (effect == Effect::tries_move || applies(rule)))
        Tracer::current().record(node, move, {rule.text(), effect, plies});
}

/// Returns `plies`, by which the rule extends the node, or reduces it if they are negative.
[[gnu::always_inline]] inline Depth adjusted_by(RuleName rule, const Node& node, Depth plies) {
    trace_rule(rule, Effect::changes_node_depth, node, plies);
    return rule ? plies : 0;
}

/// The same for one of its moves.
[[gnu::always_inline]] inline Depth adjusted_by(RuleName rule, const Node& node, Move move, Depth plies) {
    if (plies != 0) trace_rule(rule, Effect::changes_move_depth, node, move, plies);
    return rule ? plies : 0;
}

/// Returns `value`, with which the rule ends the node's search.
[[gnu::always_inline]] inline Value cut_by(RuleName rule, const Node& node, Value value) {
    if (is_traced && applies(rule)) Tracer::current().record(node, TraceStep::Cut{rule.text(), value});
    return value;
}

[[gnu::always_inline]] inline void trace_probe(TTEntry entry) {
    if constexpr (is_traced) Tracer::current().count_probe(entry);
}

/// The move loop has come to `move`. A rule may prune it.
[[gnu::always_inline]] inline void trace_turn(const Node& node, Move move, RuleName pruned_by) {
    if constexpr (is_traced) Tracer::current().take_turn(node, move, pruned_by.number());
    if (pruned_by) trace_rule(pruned_by, Effect::prunes_move, node, move);
}

/// The rule prunes all the quiet moves that are left.
[[gnu::always_inline]] inline void trace_skipped_quiets(RuleName rule, const Node& node) {
    if constexpr (is_traced) Tracer::current().skip_quiets(node, rule.number());
}

/// The move loop is over. Returns the best value.
[[gnu::always_inline]] inline Value result_of(const Visit& visit) {
    if constexpr (is_traced) Tracer::current().finish(visit);
    return visit.best_value;
}

}  // namespace ivory::search::IVORY_TIER
