#pragma once

// Choosing the problems of one drill.

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "drill/deck.hpp"
#include "review/reviewed_games.hpp"

namespace ivory::drill {

inline constexpr std::size_t most_problems = 20;

struct Request {
    /// My games, unless another file was named. A name that ends in `.csv` holds puzzles.
    review::PlayersGames games;
    bool serves_deck = false;  ///< Whether all that is due comes first.
    std::vector<std::string> words{};
    std::optional<int> rating{};  ///< Mine.
};

struct Gathered {
    std::vector<Problem> problems;
    std::size_t not_due = 0;  ///< How many more would have fitted the words.
    std::vector<std::string> damage{};
};

/// Takes what is new or due and fits the words. Throws Error if the file cannot be read, or nothing in it
/// fits.
Gathered gather(const Request& request, const Deck& deck, search::Searcher& searcher,
                const search::Signals& signals = {}, const review::Progress& progress = {});

}  // namespace ivory::drill
