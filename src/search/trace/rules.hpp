#pragma once

// The rules of the search by name, for the console's `trace`, `stats` and `rule`. A hook that names a rule
// which is not listed here does not compile.

#include <array>
#include <string_view>

#include "search/limits.hpp"

namespace ivory::search {

struct NamedRule {
    std::string_view name;
    bool is_optional = true;  ///< Whether the search still works without it, so that it can be turned off.
};

/// A rule's number is its place here.
inline constexpr auto named_rules = std::to_array<NamedRule>({
    {"TT cutoff"},
    {"upcoming repetition"},
    {"mate distance pruning"},
    {"TT ProbCut"},
    {"razoring"},
    {"reverse futility pruning"},
    {"null move pruning"},
    {"null move verification"},
    {"ProbCut"},
    {"multi-cut"},

    {"late move pruning"},
    {"history pruning"},
    {"futility pruning"},
    {"capture futility"},
    {"SEE pruning"},

    {"late move reduction"},
    {"first move reduction"},
    {"deeper re-search"},
    {"shallower re-search"},
    {"internal iterative reduction"},
    {"alpha-raise reduction"},
    {"hindsight reduction"},
    {"hindsight extension"},

    {"singular extension"},
    {"double extension"},
    {"triple extension"},
    {"negative extension"},
    {"single reply extension"},
    {"TT move extension"},

    {"futility (delta) pruning"},
    {"move count pruning"},
    {"quiet evasion pruning"},
    {"TT mate extension"},

    {"stand pat", false},
    {"extension budget", false},
    {"it beat alpha while reduced", false},
    {"principal variation search", false},
    {"no other move", false},
    {"tablebase", false},
    {"checkmate", false},
    {"stalemate", false},
    {"repetition", false},
    {"fifty-move rule", false},
    {"insufficient material", false},
    {"ply limit", false},
    {"stop", false},
});
static_assert(named_rules.size() <= RuleSet{}.size());

}  // namespace ivory::search
