#include <chrono>

#include "console/commands/handlers.hpp"
#include "console/commands/limits.hpp"
#include "console/context.hpp"
#include "notation/word_span.hpp"
#include "notation/words.hpp"
#include "platform/error.hpp"
#include "player/go_line.hpp"

namespace ivory::console {

void handle::go(Context& context, std::string_view arguments) {
    if (arguments.empty())
        throw Error("'go' needs UCI's limits, as in 'go depth 12'; 'move' lets the computer move");
    const auto words = notation::split_words(arguments);
    if (const notation::Halves count = notation::split_at_keyword(words, "perft"); count.found)
        return perft(context, count.after.empty() ? "" : count.after.front());

    player::Request request;
    request.game = context.session.game();
    player::read_go(words, request, [](std::string_view text) { throw Error(std::string{text}); });
    search::Limits& limits = request.limits;
    if (request.infinite) {
        // A script has no Ctrl-C to end it with.
        limits.move_time =
            context.display.mode().interactive ? std::chrono::days{1} : context.session.thinking_time();
        limits.time_left.reset();
    }
    make_repeatable_if_untimed(limits);
    context.session.analyse(limits);
}

}  // namespace ivory::console
