#include "review/reviewed_games.hpp"

#include <deque>
#include <utility>

#include "review/background.hpp"
#include "review/saved_review.hpp"

namespace ivory::review {
namespace {

/// Another program's review gives no reasons, so the lines that they are read off are searched for.
void add_missing_lines(Review& review, Colour side, search::Searcher& searcher,
                       const search::Signals& signals) {
    search::Limits limits;
    limits.nodes = 5'000;
    bool is_fresh = false;
    for (const std::size_t ply : review.worth_retrying(side)) {
        if (review.saved.empty() || !review.saved[ply].reason.empty()) continue;
        // The same game must get the same reasons in a report and in a drill.
        if (!std::exchange(is_fresh, true)) searcher.clear();
        for (const std::size_t position : {ply + 1, ply}) {
            std::vector<Move>& line = review.positions[position].best_line;
            if (line.empty())
                line =
                    score_last_position(searcher, review.game.recent_at(position), limits, signals).best_line;
        }
        std::vector<Move>& better = review.positions[ply].best_line;
        if (!better.empty() && better.front() == review.game.moves()[ply]) better.clear();
        extend_lines(searcher, review, ply, signals);
    }
}

}  // namespace

GamesLeftOut visit_reviews(const PlayersGames& games, search::Searcher& searcher,
                           const search::Signals& signals, const Progress& progress, const TakeReview& take) {
    bool is_wanted = true;
    const auto hand_over = [&](const formats::LoadedGame& game, Review& review) {
        add_background(review, game.tree, *games.openings);
        for (const Colour side : games.sides_in(game.tree)) {
            add_missing_lines(review, side, searcher, signals);
            is_wanted = is_wanted && take(game, review, side);
        }
    };
    GamesLeftOut left_out;
    std::deque<formats::LoadedGame> unreviewed;
    left_out.damage = games.collection.load_each([&](formats::LoadedGame game) {
        if (game.tree.main_line().empty() || games.sides_in(game.tree).empty()) return !signals.stop;
        if (std::optional<Review> review = read_review(game.tree)) {
            hand_over(game, *review);
        } else {
            unreviewed.push_front(std::move(game));
        }
        for (; unreviewed.size() > most_searched_games; ++left_out.unreviewed) unreviewed.pop_back();
        return is_wanted && !signals.stop;
    });

    std::vector<formats::GameToSave> to_keep;
    for (std::size_t done = 0; done < unreviewed.size() && is_wanted; ++done) {
        formats::LoadedGame& game = unreviewed[done];
        const auto advance = [&](std::size_t positions, std::size_t total) {
            if (progress) progress(done * total + positions, unreviewed.size() * total);
        };
        std::optional<Review> review =
            review_game(searcher, game.tree.game(), games.effort, signals, advance);
        if (!review) break;
        hand_over(game, *review);
        if (!games.keeps_reviews || (games.open_game && games.open_game->hash == game.bookmark.value().hash))
            continue;
        add_notes(game.tree, *review);
        to_keep.push_back({game.tree, game.bookmark});
    }
    if (!to_keep.empty()) games.collection.save_all(to_keep);
    return left_out;
}

}  // namespace ivory::review
