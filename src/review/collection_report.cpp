#include "review/collection_report.hpp"

#include <fmt/format.h>

#include <cstddef>
#include <deque>
#include <utility>

#include "formats/text_reader.hpp"
#include "notation/words.hpp"
#include "platform/error.hpp"
#include "review/background.hpp"
#include "review/notes.hpp"
#include "review/player_report.hpp"
#include "review/saved_review.hpp"

namespace ivory::review {
namespace {

constexpr std::size_t most_searched_games = 100;

std::string count_of_games(std::size_t count) { return counted(static_cast<int>(count), "game", "games"); }

}  // namespace

std::optional<std::vector<std::string>> report_on(const ReportRequest& request, const formats::OpeningNames& openings,
                                                  search::Searcher& searcher, const search::Signals& signals,
                                                  const Progress& progress) {
    PlayerReport report;
    const auto count = [&](const formats::LoadedGame& game, Review& review) {
        add_background(review, game.tree, openings);
        for (const Colour side : request.sides_in(game.tree)) report.add(game.bookmark.value().number, game.tree, review, side);
    };
    std::deque<formats::LoadedGame> unreviewed;
    std::size_t left_out = 0;
    const std::vector<std::string> damage = request.collection.load_each([&](formats::LoadedGame game) {
        if (game.tree.main_line().empty() || request.sides_in(game.tree).empty()) return !signals.stop;
        if (std::optional<Review> review = read_review(game.tree)) {
            count(game, *review);
        } else {
            unreviewed.push_back(std::move(game));
        }
        for (; unreviewed.size() > most_searched_games; ++left_out) unreviewed.pop_front();
        return !signals.stop;
    });

    std::vector<formats::GameToSave> to_keep;
    for (std::size_t done = 0; done < unreviewed.size() && !signals.stop; ++done) {
        formats::LoadedGame& game = unreviewed[done];
        const auto advance = [&](std::size_t positions, std::size_t total) {
            if (progress) progress(done * total + positions, unreviewed.size() * total);
        };
        std::optional<Review> review = review_game(searcher, game.tree.game(), request.effort, signals, advance);
        if (!review) break;
        count(game, *review);
        if (!request.keeps_review(game)) continue;
        add_notes(game.tree, *review);
        to_keep.push_back({game.tree, game.bookmark});
    }
    if (!to_keep.empty()) request.collection.save_all(to_keep);
    if (signals.stop) return std::nullopt;
    if (report.empty()) {
        throw Error(fmt::format("{} has no game of {}", formats::display_name(request.collection.file().filename()),
                                request.player.empty() ? "yours" : notation::excerpt(request.player)));
    }

    std::vector<std::string> lines;
    if (!damage.empty()) lines.push_back(fmt::format("Left out: {} that cannot be read. {}", count_of_games(damage.size()), damage.front()));
    if (left_out > 0) lines.push_back(fmt::format("Left out: {} without a review, before the last {}.", count_of_games(left_out), most_searched_games));
    if (const std::size_t unsaved = unreviewed.size() - to_keep.size(); unsaved > 0)
        lines.push_back(fmt::format("'drill' will pass over {} without a saved review; 'engine annotate' adds one.", count_of_games(unsaved)));
    if (!lines.empty()) lines.emplace_back();
    for (std::string& line : report.lines(request.file_name, request.player)) lines.push_back(std::move(line));
    return lines;
}

}  // namespace ivory::review
