#pragma once

#include <functional>
#include <string_view>

#include "console/context.hpp"

namespace ivory::console {

/// Runs `action`, but first asks a person if it would lose moves or notes. `verb`
/// starts the question, and must outlive it. Unless `enter_declines`, an empty line asks again.
void confirm_if_unsaved(Context& context, std::string_view verb, const std::function<void()>& action,
                        bool enter_declines = true);

}  // namespace ivory::console
