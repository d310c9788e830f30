#pragma once

// The report on one player's games in a PGN file, for the console and the window.

#include <string>
#include <string_view>
#include <vector>

#include "review/reviewed_games.hpp"
#include "review/themes.hpp"

namespace ivory::review {

struct CollectionReport {
    std::vector<std::string> lines;
    std::vector<ErrorKind> to_work_on;
};

/// The report's `drill` commands name `file`, and `player` unless that is empty. Throws Error if the player
/// has no game there.
CollectionReport report_on(const PlayersGames& games, std::string_view file, std::string_view player,
                           search::Searcher& searcher, const search::Signals& signals = {},
                           const Progress& progress = {});

}  // namespace ivory::review
