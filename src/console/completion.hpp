#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "chess/position.hpp"

namespace ivory::console {

/// What completion needs to know of a session. It is a copy, since the editor has a thread of its own.
struct CompletionState {
    bool in_setup = false;
    Position position;
};

struct Completion {
    std::size_t start = 0;  ///< Where in the line the last word begins.
    /// What to put in that word's place: the only choice and a space, or as much as all the choices share.
    std::string replacement;
    std::vector<std::string> choices;
};

/// `line` is the text before the cursor.
Completion complete(std::string_view line, const CompletionState& state);

}  // namespace ivory::console
