#pragma once

// A review in words: as notes in a game record, and as lines for a terminal.

#include <string>
#include <vector>

#include "formats/game_tree.hpp"
#include "review/review.hpp"

namespace ivory::review {

/// White's score as `[%eval]` writes it: `0.35`, `-1.20`, `#3` or `#-2`.
std::string score_text(Score score);

/// The move with its number and mark: `12... Qd7??`.
std::string marked_move(const Review& review, std::size_t ply);

/// `Blunder: allows mate in 1 (2... Qh4#). Nc3 was best.`; empty for a sound move.
std::string describe_error(const Review& review, std::size_t ply);

/// Adds the review of the record's main line: an `[%eval]` for each move, and for an error its mark, its
/// reason and the better line. Nothing is removed, and a note of a kind that the move already has is not
/// added.
void add_notes(formats::GameTree& record, const Review& review);

/// For each error `12... Qd7??  blunder     0.30 to 2.85, and Qxc1 was better`, and its reason on a line
/// below.
std::vector<std::string> list_errors(const Review& review);

/// `White: accuracy 91%, 2 inaccuracies, 1 mistake, 0 blunders`.
std::string summary_of(const Review& review, Colour colour);

}  // namespace ivory::review
