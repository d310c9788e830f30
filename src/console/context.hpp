#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "console/display.hpp"
#include "console/event_printer.hpp"
#include "session/session.hpp"

namespace ivory::console {

/// A question that the next line is to answer.
struct Question {
    std::string text;
    /// Acts on the line and returns true, if it is an answer.
    std::function<bool(std::string_view)> answer;
    /// Runs if a script's next line is no answer. A question without it is not asked in a script.
    std::function<void()> unanswered;
};

/// All that a command may use.
struct Context {
    session::Session& session;
    Display& display;
    EventPrinter printer{session, display};
    std::optional<Question> question{};
    search::RuleSet disabled_rules{};  ///< For `stats`, `trace` and `why`.
    bool quitting = false;
};

}  // namespace ivory::console
