// Session: the collection that is being explored, which may be the computers' book too.

#include <fmt/format.h>

#include <memory>
#include <system_error>

#include "formats/explorer.hpp"
#include "session/session.hpp"

namespace ivory::session {

void Session::explore(const formats::ChosenGames& choice, bool as_book) {
    const auto finish = [this, as_book](const std::shared_ptr<const formats::Explorer>& explorer) {
        state_.explorer = explorer;
        const bool is_book = as_book || is_explored(settings().book);
        if (is_book) use_explorer_as_book();
        post({Notice{fmt::format("Exploring {}.{}", explorer->description(),
                                 is_book ? " The computer opens with them." : "")}});
        if (!explorer->warning().empty()) post({Warning{explorer->warning()}});
    };
    constexpr std::string_view activity = "Reading the games";
    run_with_callbacks(std::string{activity}, [=, this](auto& /*searcher*/, auto& signals, auto& send) {
        const review::Progress progress = progress_of(activity, send);
        const auto explorer = std::make_shared<const formats::Explorer>(choice, [&](double share) {
            progress(static_cast<std::size_t>(100 * share), 100);
            return !signals.stop;
        });
        if (!signals.stop) send([=] { finish(explorer); });
    });
}

void Session::stop_exploring() {
    state_.explorer.reset();
    commit({StatusChanged{}});
}

bool Session::is_explored(const std::filesystem::path& file) const {
    std::error_code missing;
    return state_.explorer && std::filesystem::equivalent(file, state_.explorer->choice().file, missing);
}

void Session::use_explorer_as_book() {
    engines_.opponent.player().set_book(formats::Book{state_.explorer});
    engines_.settings.book = state_.explorer->choice().file;
}

}  // namespace ivory::session
