// Saving a game, and the commands that would lose an unsaved one.

#include <fmt/format.h>

#include <limits>

#include "console/commands/arguments.hpp"
#include "console/commands/handlers.hpp"
#include "console/context.hpp"
#include "notation/encoding.hpp"
#include "notation/words.hpp"
#include "platform/error.hpp"

namespace ivory::console {
namespace {

void confirm_if_unsaved(Context& context, std::string_view verb, const std::function<void()>& action) {
    const bool at_risk =
        context.session.phase() == session::Phase::playing && context.session.document.unsaved();
    if (!at_risk || !context.display.mode().interactive) return action();
    const auto answer = [action, verb](std::string_view line) {
        // Whoever says `quit` twice means it.
        const auto yes = notation::equal_ignoring_case(line, verb) ? true : yes_or_no(line);
        if (yes.value_or(false)) action();
        return yes.has_value() || line.empty();
    };
    context.question = Question{fmt::format("The game is not saved. {} anyway (y/n)?", verb), answer, {}};
}

[[noreturn]] void refuse_file_arguments(std::string_view name) {
    throw Error{
        fmt::format("the usage is '{}'; put a name with spaces in quotes", find_command(name)->usage())};
}

}  // namespace

void handle::save(Context& context, std::string_view arguments) {
    std::vector<std::string> words = notation::split_quoted(arguments);
    const bool force = std::erase_if(words, [](const auto& word) {
                           return notation::equal_ignoring_case(word, "--force");
                       }) > 0;
    const auto file = words.empty() ? context.session.document.file() : read_path(words.front());
    if (!file || words.size() > 1) refuse_file_arguments("save");
    context.session.document.save(*file, force);
    context.display.remark(fmt::format("Saved as {}.", notation::terminal_safe(file->string())));
}

void handle::load(Context& context, std::string_view arguments) {
    const std::vector<std::string> words = notation::split_quoted(arguments);
    const bool numbered = words.size() == 2 && notation::parse_integer(words[1]);
    if (words.size() != 1 && !numbered) refuse_file_arguments("load");
    const int number = numbered ? read_number(words[1], 1, std::numeric_limits<int>::max(), "the game") : 1;
    confirm_if_unsaved(context, "Load", [&context, file = read_path(words.front()), number] {
        for (const std::string& remark : context.session.document.open(file, number))
            context.display.warn(remark);
    });
}

void handle::quit(Context& context, std::string_view /*arguments*/) {
    confirm_if_unsaved(context, "Quit", [&context] { context.quitting = true; });
}

}  // namespace ivory::console
