#include "console/commands/confirm.hpp"

#include <fmt/format.h>

#include "console/commands/arguments.hpp"
#include "notation/words.hpp"

namespace ivory::console {

void confirm_if_unsaved(Context& context, std::string_view verb, const std::function<void()>& action,
                        bool enter_declines) {
    const session::Document& document = context.session.document;
    const bool game_at_risk = context.session.phase() == session::Phase::playing && document.unsaved();
    if (!context.display.mode().interactive || !(game_at_risk || document.has_unsaved_notes()))
        return action();

    const auto answer = [action, verb, enter_declines](std::string_view line) {
        // Whoever says `quit` twice means it.
        const auto yes = notation::equal_ignoring_case(line, verb) ? true : yes_or_no(line);
        if (yes.value_or(false)) action();
        return yes.has_value() || (line.empty() && enter_declines);
    };
    const std::string_view loss = game_at_risk ? "The game is" : "Your notes and variations are";
    context.question = Question{fmt::format("{} not saved. {} anyway (y/n)?", loss, verb), answer, {}};
}

}  // namespace ivory::console
