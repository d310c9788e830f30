#pragma once

// A review in words: as notes in a game record, and as lines for a terminal.

#include <string>
#include <vector>

#include "formats/game_record.hpp"
#include "review/review.hpp"

namespace ivory::review {

/// White's score as `[%eval]` writes it: `0.35`, `-1.20`, `#3` or `#-2`.
std::string score_text(Score score);

/// The move with its number and mark: `12... Qd7??`.
std::string marked_move(const Review& review, std::size_t ply);

/// Adds the review of the record's main line: an `[%eval]` for each move, and for a poor one its glyph and
/// the better line. Nothing is removed, and where a move has such a note already, that one stands alone.
void add_notes(formats::GameRecord& record, const Review& review);

/// A line for each poor move: `12... Qd7??  blunder     0.30 to 2.85, and Qxc1 was better`.
std::vector<std::string> list_errors(const Review& review);

/// `White: accuracy 91%, 2 inaccuracies, 1 mistake, 0 blunders`.
std::string summary_of(const Review& review, Colour colour);

}  // namespace ivory::review
