// Reviews, drills and reports.

#include <string>
#include <vector>

#include "console/commands/arguments.hpp"
#include "console/commands/confirm.hpp"
#include "console/commands/file_arguments.hpp"
#include "console/commands/handlers.hpp"
#include "console/commands/limits.hpp"
#include "console/context.hpp"
#include "notation/words.hpp"
#include "platform/error.hpp"
#include "session/drill.hpp"

namespace ivory::console {
namespace {

/// Does what `retry` and `drill` have in common. Returns false if the arguments ask for a new drill.
bool step_through_drill(session::Session& session, std::string_view arguments) {
    using notation::equal_ignoring_case;
    const session::Drill& drill = session.state().drill;
    const bool is_bare = arguments.empty() && drill.active();
    if (equal_ignoring_case(arguments, "show")) {
        session.apply(session::reveal_solution);
    } else if (equal_ignoring_case(arguments, "stop")) {
        session.apply(session::stop_drill);
    } else if (equal_ignoring_case(arguments, "next") || (is_bare && !drill.is_open())) {
        session.next_problem();
    } else if (is_bare) {
        session.apply(session::show_problem);
    } else {
        return false;
    }
    return true;
}

session::FileAndWords read_subject(Context& context, std::string_view command, std::string_view arguments) {
    const flags::Parsed given = read_flags(command, arguments, reading_flags());
    const std::vector<std::string>& words = given.operands;
    if (words.empty()) return {};
    return {read_collection(context, words.front()), {words.begin() + 1, words.end()}, read_options(given)};
}

}  // namespace

void handle::review(Context& context, std::string_view arguments) {
    const search::Limits limits = read_limits("review", arguments, *review::Effort{}.time_per_game);
    context.session.request_review(
        {.time_per_game = limits.move_time, .nodes = limits.nodes, .depth = limits.depth});
}

void handle::chart(Context& context, std::string_view /*arguments*/) {
    context.session.state().require_game();
    const review::Review* review = context.session.state().review();
    if (review == nullptr) throw Error{"the game has no review yet; 'review' makes one"};
    context.printer.show_review(*review);
}

void handle::retry(Context& context, std::string_view arguments) {
    if (step_through_drill(context.session, arguments)) return;
    context.session.begin_retry(arguments.empty() ? std::nullopt
                                                  : std::optional{read_colour("retry", arguments)});
}

void handle::drill(Context& context, std::string_view arguments) {
    if (step_through_drill(context.session, arguments)) return;
    confirm_if_unsaved(context, "Drill", [&context, subject = read_subject(context, "drill", arguments)] {
        context.session.begin_drill(subject);
    });
}

void handle::report(Context& context, std::string_view arguments) {
    context.session.request_report(read_subject(context, "report", arguments));
}

}  // namespace ivory::console
