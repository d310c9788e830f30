#pragma once

// The report on one player's games in a PGN file, for the console and the window.

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "formats/collection.hpp"
#include "formats/eco.hpp"
#include "review/review.hpp"

namespace ivory::review {

struct ReportRequest {
    formats::Collection collection;
    std::string file_name;  ///< As the `drill` commands are to name the file.
    /// The sides that count in a game.
    std::function<std::vector<Colour>(const formats::GameTree&)> sides_in;
    std::string player{};  ///< For the `drill` commands, if they need it to pick those sides.
    /// Whether the new review of a game is saved in the file.
    std::function<bool(const formats::LoadedGame&)> keeps_review = [](const formats::LoadedGame&) { return false; };
    Effort effort{.time_per_game = std::nullopt, .nodes = 20'000};
};

/// Uses the games' saved reviews, and searches the last 100 games that have none. Returns nothing once
/// `signals.stop` is set. Throws Error if the player has no game there.
std::optional<std::vector<std::string>> report_on(const ReportRequest& request, const formats::OpeningNames& openings,
                                                  search::Searcher& searcher, const search::Signals& signals = {},
                                                  const Progress& progress = {});

}  // namespace ivory::review
