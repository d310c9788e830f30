#pragma once

#include <string_view>
#include <vector>

#include "formats/game_tree.hpp"

namespace ivory::formats {

/// The sides whose tag has all the words of the name, in any order and letter case. If both do and one is the
/// name exactly, that one.
std::vector<Colour> sides_played_by(std::string_view name, const GameTree& tree);

}  // namespace ivory::formats
