#pragma once

#include "formats/eco.hpp"
#include "formats/game_tree.hpp"
#include "review/review.hpp"

namespace ivory::review {

/// Gives a review what no search finds: the players' ratings, the opening, and how long the game followed it.
void add_background(Review& review, const formats::GameTree& tree, const formats::OpeningNames& names);

}  // namespace ivory::review
