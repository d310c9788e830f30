#include "session/engines.hpp"

#include "platform/error.hpp"
#include "session/session.hpp"

namespace ivory::session {

Engines::Engines(Session& session, const Options& options)
    : Part(session),
      opponent(options.tier, notifier, [this](const std::string& cause) { post(SearchFailed{cause}); }),
      analyst(options.tier, notifier, [this](const std::string& cause) { post(SearchFailed{cause}); }) {
    opponent.player().set_seed(options.seed);
    opponent.player().set_book(options.book);
}

void Engines::set_thinking_time(Milliseconds time) {
    check_thinking_time(time);
    thinking_time_ = time;
    commit(SettingsChanged{});
}

search::Searcher& Engines::searcher() {
    session().analysis.cancel();
    return analyst.player().searcher();
}

void check_thinking_time(Milliseconds time) {
    if (time < Milliseconds{1} || time > std::chrono::days{1})
        throw Error("a thinking time goes from 1 millisecond to a day");
}

}  // namespace ivory::session
