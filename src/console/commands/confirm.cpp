#include "console/commands/confirm.hpp"

#include <fmt/format.h>

#include "console/commands/arguments.hpp"
#include "notation/words.hpp"

namespace ivory::console {

void confirm_if_unsaved(Context& context, std::string_view verb, const std::function<void()>& action,
                        bool enter_declines) {
    if (!context.display.mode().interactive || !context.session.risks_loss()) return action();

    const auto answer = [action, verb, enter_declines](std::string_view line) {
        // Whoever says `quit` twice means it.
        const auto yes = notation::equal_ignoring_case(line, verb) ? true : yes_or_no(line);
        if (yes.value_or(false)) action();
        return yes.has_value() || (line.empty() && enter_declines);
    };
    context.question = Question{fmt::format("The game is not saved. {} anyway (y/n)?", verb), answer, {}};
}

}  // namespace ivory::console
