#include "session/engines.hpp"

#include <fmt/format.h>

#include <exception>
#include <optional>
#include <utility>

#include "platform/error.hpp"

namespace ivory::session {
namespace {

template <typename Number>
void check_range(std::string_view what, Number number, Number most) {
    if (number < 1 || number > most)
        throw Error(fmt::format("{} go from 1 to {}, not {}", what, most, number));
}

std::string apply_settings(Engines& engines, const EngineSettings& settings) {
    std::string left_out;
    for (search::Searcher* searcher : engines.stop_both()) {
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
    return left_out;
}

}  // namespace

std::string Engines::change_settings(const EngineSettings& wanted) {
    using search::Searcher;
    check_range("threads", wanted.threads, Searcher::max_threads);
    check_range("megabytes of hash", wanted.hash_megabytes, Searcher::max_hash_megabytes);
    check_range("lines", wanted.lines, Searcher::max_multipv);
    std::optional<formats::Book> book = opponent.player().book();
    if (wanted.book != settings.book)
        book = wanted.book.empty() ? std::nullopt : std::optional{formats::Book{wanted.book}};
    try {
        std::string left_out = apply_settings(*this, wanted);
        opponent.player().set_book(std::move(book));
        settings = wanted;
        return left_out;
    } catch (const std::exception&) {
        apply_settings(*this, settings);
        throw;
    }
}

std::array<search::Searcher*, 2> Engines::stop_both() {
    opponent.cancel();
    analyst.cancel();
    return {&opponent.player().searcher(), &analyst.player().searcher()};
}

}  // namespace ivory::session
