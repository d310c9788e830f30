#include "session/engines.hpp"

#include <fmt/format.h>

#include <exception>
#include <utility>

#include "platform/error.hpp"
#include "session/session.hpp"

namespace ivory::session {
namespace {

template <typename Number>
void check_range(std::string_view what, Number number, Number most) {
    if (number < 1 || number > most)
        throw Error(fmt::format("{} go from 1 to {}, not {}", what, most, number));
}

}  // namespace

Engines::Engines(Session& session, const Options& options)
    : Part(session),
      opponent(options.tier, notifier, [this](const std::string& cause) { post(SearchFailed{cause}); }),
      analyst(options.tier, notifier, [this](const std::string& cause) { post(SearchFailed{cause}); }) {
    opponent.player().set_seed(options.seed);
    opponent.player().set_book(options.book);
    opponent.player().set_human_model(options.human_model);
    if (options.book) settings_.book = options.book->file();
}

void Engines::set_settings(const EngineSettings& settings) {
    using search::Searcher;
    check_range("threads", settings.threads, Searcher::max_threads);
    check_range("megabytes of hash", settings.hash_megabytes, Searcher::max_hash_megabytes);
    check_range("lines", settings.lines, Searcher::max_multipv);
    std::optional<formats::Book> book = opponent.player().book();
    if (settings.book != settings_.book)
        book = settings.book.empty() ? std::nullopt : std::optional{formats::Book{settings.book}};
    try {
        apply(settings);
    } catch (const std::exception&) {
        apply(settings_);
        throw;
    }
    opponent.player().set_book(std::move(book));
    settings_ = settings;
    commit(SettingsChanged{});
}

void Engines::apply(const EngineSettings& settings) {
    std::string left_out;
    for (search::Searcher* searcher : stop_both()) {
        searcher->set_threads(settings.threads);
        searcher->resize_hash(settings.hash_megabytes);
        try {
            searcher->open_tablebases(settings.tablebases);
        } catch (const Error& error) {
            // A damaged table is no reason to refuse the sound ones.
            if (!searcher->has_tablebases()) throw;
            left_out = error.what();
        }
    }
    if (!left_out.empty()) post(TaskFailed{left_out});
}

void Engines::configure(const std::function<void(search::Searcher&)>& change) {
    for (search::Searcher* searcher : stop_both()) change(*searcher);
    commit(SettingsChanged{});
}

std::array<search::Searcher*, 2> Engines::stop_both() {
    opponent.cancel();
    return {&opponent.player().searcher(), &searcher()};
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
