#pragma once

// The kinds of error, by which a report counts mistakes and a drill picks them.

#include <cstddef>
#include <string_view>
#include <vector>

#include "review/review.hpp"

namespace ivory::review {

struct ErrorKind {
    /// One word, which is that of Lichess's puzzles if they have one: `hangingPiece`.
    std::string_view theme;
    std::string_view label;  ///< `Hanging pieces`.
};

inline constexpr ErrorKind other_errors{"positional", "Positional and other errors"};

/// Read off the move's reason, so that it is the same in a saved review.
ErrorKind kind_of_error(const Review& review, std::size_t ply);

/// The theme of the error's kind, and the phase of the game.
std::vector<std::string_view> themes_of(const Review& review, std::size_t ply);

/// Whether themes_of() can give this word, in any letter case.
bool is_theme(std::string_view word);

}  // namespace ivory::review
