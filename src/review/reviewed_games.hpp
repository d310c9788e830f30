#pragma once

// Going through one player's games in a PGN file, each with its review.

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "formats/collection.hpp"
#include "formats/eco.hpp"
#include "review/review.hpp"

namespace ivory::review {

inline constexpr std::size_t most_searched_games = 100;

struct PlayersGames {
    formats::Collection collection;
    /// The player's sides in a game.
    std::function<std::vector<Colour>(const formats::GameTree&)> sides_in;
    const formats::OpeningNames* openings;
    bool is_mine = false;        ///< Whether the file is the user's own collection.
    bool keeps_reviews = false;  ///< Whether new reviews are saved in the file.
    /// The game that is open. It is not changed in the file, or it could not be saved in its place.
    std::optional<formats::Bookmark> open_game{};
    Effort effort{.time_per_game = std::nullopt, .nodes = 20'000};
};

struct GamesLeftOut {
    std::vector<std::string> damage;  ///< What was wrong with each game that cannot be read.
    std::size_t unreviewed = 0;
};

/// Returns whether to go on.
using TakeReview = std::function<bool(const formats::LoadedGame&, const Review&, Colour side)>;

/// Hands over the games that have a saved review. Then it searches the last 100 of the others, from the last
/// back. It ends early once `signals.stop` is set.
GamesLeftOut visit_reviews(const PlayersGames& games, search::Searcher& searcher,
                           const search::Signals& signals, const Progress& progress, const TakeReview& take);

}  // namespace ivory::review
