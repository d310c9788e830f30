#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "console/commands/handlers.hpp"
#include "console/context.hpp"
#include "notation/words.hpp"

namespace ivory::console {
namespace {

constexpr int summary_column = 27;
constexpr int gap = 3;
constexpr int screen_width = 80;

std::string_view heading_of(Group group) {
    constexpr std::array headings{"Playing", "Studying", "Set-up", "Set-up", "Debugging", "Anywhere"};
    return headings[static_cast<std::size_t>(group)];
}

/// Without summaries it fits on a screen of 80 by 24.
std::string command_list(bool with_summaries, const Style& style) {
    std::string text;
    std::string_view heading;
    int column = 0;
    for (const Command& command : all_commands()) {
        if (heading_of(command.group) != heading) {
            heading = heading_of(command.group);
            text += (text.empty() ? "" : "\n") + style.apply(Emphasis::strong, heading);
            column = screen_width;
        }
        const int width = width_of(command.usage());
        const bool breaks = with_summaries || column + gap + width >= screen_width;
        text += breaks ? "\n  " : std::string(gap, ' ');
        column = (breaks ? 2 : column + gap) + width;
        text += command.name;
        if (!command.arguments.empty()) text += " " + style.apply(Emphasis::faint, command.arguments);
        if (with_summaries) text.append(std::max(summary_column - column, 2), ' ').append(command.summary);
    }
    return text;
}

}  // namespace

void handle::help(Context& context, std::string_view arguments) {
    Display& display = context.display;
    if (arguments.empty() || notation::equal_ignoring_case(arguments, "all")) {
        display.say(command_list(!arguments.empty(), display.style()));
        display.say("Type a move as e2 e4 or Nf3. 'help COMMAND' and 'help all' say more.");
        return;
    }
    const Command* command = find_command(arguments);
    if (command == nullptr)
        refuse_unknown(arguments, context.session.state().phase() == session::Phase::setting_up);
    display.say(display.style().apply(Emphasis::strong, command->usage()));
    display.say_wrapped(notation::trimmed(fmt::format("{} {}", command->summary, command->details)));
}

}  // namespace ivory::console
