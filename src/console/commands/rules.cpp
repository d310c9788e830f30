// The search's rules by name: `stats` counts them, and `rule` turns them off.

#include "console/commands/rules.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "chess/rules.hpp"
#include "console/commands/arguments.hpp"
#include "console/commands/handlers.hpp"
#include "console/context.hpp"
#include "notation/words.hpp"
#include "platform/error.hpp"
#include "search/trace/tracer.hpp"

namespace ivory::console {
namespace {

using search::named_rules;

std::size_t rule_named(std::string_view text) {
    const std::string name = fmt::format("{}", fmt::join(notation::split_words(text), " "));
    for (std::size_t rule = 0; rule < named_rules.size(); ++rule) {
        if (!notation::equal_ignoring_case(named_rules[rule].name, name)) continue;
        if (named_rules[rule].is_optional) return rule;
        throw Error(fmt::format("the search cannot do without '{}'", named_rules[rule].name));
    }
    throw Error(fmt::format("there is no rule {}; 'rule' lists them", notation::excerpt(name)));
}

void list_rules(const Context& context) {
    for (std::size_t rule = 0; rule < named_rules.size(); ++rule) {
        if (named_rules[rule].is_optional)
            context.display.say(
                fmt::format("{:<30}{}", named_rules[rule].name, context.disabled_rules[rule] ? "off" : "on"));
    }
}

std::string share_text(std::uint64_t part, std::uint64_t whole) {
    if (whole == 0) return "none";
    return fmt::format("{:.1f}% of {}", 100 * static_cast<double>(part) / static_cast<double>(whole), whole);
}

void say_statistics(const search::Trace& trace, search::RuleSet disabled, const session::Session::Say& say) {
    const search::Statistics& counts = trace.statistics;
    const auto nodes = static_cast<double>(trace.report.nodes);
    say(fmt::format("{:<30}{:>12}{:>16}", "Rule", "Applied", "Per 1000 nodes"));
    for (std::size_t rule = 0; rule < named_rules.size(); ++rule) {
        const auto& [name, is_optional] = named_rules[rule];
        const std::uint64_t applied = counts.applied[rule];
        if (disabled[rule]) {
            say(fmt::format("{:<30}{:>12}", name, "off"));
        } else if (is_optional || applied > 0) {
            say(fmt::format("{:<30}{:>12}{:>16.1f}", name, applied,
                            1000 * static_cast<double>(applied) / nodes));
        }
    }
    const std::optional<double> branching = counts.branching_factor();
    say(fmt::format("Nodes to depth {}: {}", counts.nodes_by_depth.size(), trace.report.nodes));
    say(fmt::format("Branching factor: {}", branching ? fmt::format("{:.2f}", *branching) : "none"));
    say(fmt::format("First-move cutoffs: {}", share_text(counts.first_move_cutoffs, counts.beta_cutoffs)));
    say(fmt::format("TT hit rate: {}", share_text(counts.tt_hits, counts.tt_probes)));
}

}  // namespace

search::RuleSet announced_disabled_rules(const Context& context) {
    std::vector<std::string_view> names;
    for (std::size_t rule = 0; rule < named_rules.size(); ++rule) {
        if (context.disabled_rules[rule]) names.push_back(named_rules[rule].name);
    }
    if (!names.empty()) context.display.say_wrapped(fmt::format("Without {}.", fmt::join(names, ", ")));
    return context.disabled_rules;
}

void handle::rule(Context& context, std::string_view arguments) {
    if (arguments.empty()) return list_rules(context);
    const auto [state, name] = split_first(arguments);
    const bool turns_off = notation::equal_ignoring_case(state, "off");
    if (name.empty() || !(turns_off || notation::equal_ignoring_case(state, "on"))) refuse_arguments("rule");
    if (notation::equal_ignoring_case(name, "all")) {
        for (std::size_t rule = 0; rule < named_rules.size(); ++rule)
            context.disabled_rules[rule] = turns_off && named_rules[rule].is_optional;
    } else {
        context.disabled_rules[rule_named(name)] = turns_off;
    }
    context.display.remark(fmt::format("It is {} for stats, trace and why.", turns_off ? "off" : "on"));
}

void handle::stats(Context& context, std::string_view arguments) {
    search::Limits limits;
    limits.depth = read_number(arguments, 1, max_ply / 2, "the depth");
    limits.disabled_rules = context.disabled_rules;
    if (legal_moves(context.session.position()).empty()) return context.display.say("No legal moves.");
    context.session.run([game = context.session.game(), limits](auto& searcher, auto& signals, auto& say) {
        const search::Trace trace = searcher.trace(game, limits, {}, signals);
        if (!signals.stop) say_statistics(trace, limits.disabled_rules, say);
    });
}

}  // namespace ivory::console
