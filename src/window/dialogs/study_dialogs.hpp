#pragma once

// Choosing the file to explore or to drill.

#include <optional>

#include "formats/explorer.hpp"

class QWidget;

namespace ivory::window {

struct ExploreChoice {
    formats::ChosenGames games;
    bool as_book = false;
};

std::optional<ExploreChoice> ask_games_to_explore(QWidget& parent, const formats::ChosenGames& offered);

}  // namespace ivory::window
