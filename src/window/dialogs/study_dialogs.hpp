#pragma once

// Choosing the file to explore, to drill or to report on, and showing a report.

#include <optional>

#include "formats/explorer.hpp"
#include "session/events.hpp"

class QWidget;

namespace ivory::window {

struct ExploreChoice {
    formats::ChosenGames games;
    bool as_book = false;
};

std::optional<ExploreChoice> ask_games_to_explore(QWidget& parent, const formats::ChosenGames& offered);
std::optional<session::FileAndWords> ask_file_to_drill(QWidget& parent, const session::FileAndWords& offered);
std::optional<session::FileAndWords> ask_player_to_report(QWidget& parent);

/// Returns the kind of error that the user has chosen to drill, if any.
std::optional<review::ErrorKind> show_report_dialog(QWidget& parent, const review::CollectionReport& report);

}  // namespace ivory::window
