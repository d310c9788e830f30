#pragma once

// A score as the `[%eval]` command of a comment holds it.

#include <optional>
#include <string>
#include <vector>

#include "chess/piece.hpp"
#include "chess/score.hpp"

namespace ivory::review {

/// White's score: `0.35`, `-1.20`, `#3` or `#-2`. A tablebase's win is `200.00`.
std::string evaluation_text(Score score);

/// White's score, if the comments give one for a position with that side to move.
std::optional<Score> evaluation_in(const std::vector<std::string>& comments, Colour side_to_move);

}  // namespace ivory::review
