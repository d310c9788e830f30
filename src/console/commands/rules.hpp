#pragma once

#include "search/limits.hpp"

namespace ivory::console {

struct Context;

/// The rules that `rule off` has turned off. It names them too, since they are easily forgotten.
search::RuleSet announced_disabled_rules(const Context& context);

}  // namespace ivory::console
