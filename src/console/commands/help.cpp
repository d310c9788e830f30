#include <fmt/format.h>

#include <array>

#include "console/commands/handlers.hpp"
#include "console/context.hpp"
#include "notation/words.hpp"

namespace ivory::console {
namespace {

constexpr int usage_width = 25;

std::string_view heading_of(Group group) {
    constexpr std::array headings{"Playing", "Set-up", "Set-up", "Debugging", "Anywhere"};
    return headings[static_cast<std::size_t>(group)];
}

/// Without summaries it fits on a screen of 80 by 24.
std::string command_list(bool with_summaries, const Style& style) {
    const int per_row = with_summaries ? 1 : 3;
    std::string text;
    std::string_view heading;
    std::string gap;
    int column = 0;
    for (const Command& command : all_commands()) {
        if (heading_of(command.group) != heading) {
            heading = heading_of(command.group);
            text += (text.empty() ? "" : "\n") + style.apply(Emphasis::strong, heading);
            column = 0;
        }
        text += column++ % per_row == 0 ? "\n  " : gap;
        text += command.name;
        if (!command.arguments.empty()) text += " " + style.apply(Emphasis::faint, command.arguments);
        gap.assign(usage_width - command.usage().size(), ' ');
        if (with_summaries) text.append(gap).append(command.summary);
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
    if (command == nullptr) refuse_unknown(arguments, context.session.phase() == session::Phase::setting_up);
    display.say(display.style().apply(Emphasis::strong, command->usage()));
    display.say_wrapped(notation::trimmed(fmt::format("{} {}", command->summary, command->details)));
}

}  // namespace ivory::console
