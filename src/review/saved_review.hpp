#pragma once

// A review as notes in a game: writing it there, and reading it back.

#include <optional>

#include "formats/game_tree.hpp"
#include "review/review.hpp"

namespace ivory::review {

/// Adds the review of the game's main line in place of Ivory's earlier one: an `[%eval]` for each move, and
/// for an error its mark, its reason and the better line. Other notes stay, and are not contradicted.
void add_notes(formats::GameTree& tree, const Review& review);

/// Takes out the notes that are certainly Ivory's.
void remove_notes(formats::GameTree& tree);

/// The review that Ivory or Lichess left in the main line, as far as the evaluations go. Nothing is searched.
std::optional<Review> read_review(const formats::GameTree& tree);

/// The first node of the line that is given instead of a marked move: Ivory's, or else the first.
std::optional<formats::NodeId> better_line_of(const formats::GameTree& tree, formats::NodeId move);

}  // namespace ivory::review
