#pragma once

// How long a command's search may take.

#include <string_view>

#include "search/limits.hpp"

namespace ivory::console {

/// Reads `MS`, `nodes N` or `depth N`; empty text gives `usual`. Throws Error with the usage of `command`.
search::Limits read_limits(std::string_view command, std::string_view text, search::Milliseconds usual);

/// A search that no clock can end is made repeatable.
void make_repeatable_if_untimed(search::Limits& limits);

}  // namespace ivory::console
