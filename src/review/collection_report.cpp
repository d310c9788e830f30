#include "review/collection_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <iterator>

#include "formats/text_reader.hpp"
#include "notation/words.hpp"
#include "platform/error.hpp"
#include "review/notes.hpp"
#include "review/player_report.hpp"

namespace ivory::review {

CollectionReport report_on(const PlayersGames& games, std::string_view file, std::string_view player,
                           search::Searcher& searcher, const search::Signals& signals,
                           const Progress& progress) {
    PlayerReport report;
    const auto count = [&report](const formats::LoadedGame& game, const Review& review, Colour side) {
        report.add(game.bookmark.value().number, game.tree, review, side);
        return true;
    };
    const auto [damage, unreviewed] = visit_reviews(games, searcher, signals, progress, count);
    if (report.empty()) {
        const std::string name = formats::display_name(games.collection.file().filename());
        if (!player.empty())
            throw Error(fmt::format("{} has no game of {}", name, notation::excerpt(player)));
        throw Error(games.is_mine ? "you have no games yet"
                                  : name + " has no game of yours; name the player");
    }

    const auto games_text = [](std::size_t number) {
        return counted(static_cast<int>(number), "game", "games");
    };
    std::vector<std::string> lines;
    if (!damage.empty())
        lines.push_back(
            fmt::format("Left out: {} that cannot be read. {}", games_text(damage.size()), damage.front()));
    if (unreviewed > 0) {
        lines.push_back(fmt::format("Left out: {} without a review, before the last {}.",
                                    games_text(unreviewed), most_searched_games));
    }
    if (!lines.empty()) lines.emplace_back();
    std::ranges::move(report.lines(file, player), std::back_inserter(lines));
    return {lines, report.to_work_on()};
}

}  // namespace ivory::review
