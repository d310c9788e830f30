#pragma once

#include <optional>
#include <string_view>

#include "formats/explorer.hpp"

namespace ivory::console {

/// Reads `FILE [white|black NAME]`, with the flags of `load`. Nothing if the words are not of that form.
std::optional<formats::ChosenGames> read_game_choice(std::string_view arguments);

}  // namespace ivory::console
