#pragma once

// A review in words.

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "review/review.hpp"

namespace ivory::review {

/// The move with its number and mark: `12... Qd7??`.
std::string marked_move(const Review& review, std::size_t ply);

/// `Blunder: allows mate in 1 (2... Qh4#). Nc3 was best.`; empty for a sound move.
std::string describe_error(const Review& review, std::size_t ply);
/// The same without a verdict, for a move that another has marked: `Ivory: allows mate in 1 ...`.
std::string second_opinion(const Review& review, std::size_t ply);
/// The reason within either text.
std::string reason_in(std::string_view description);

/// `12... Qd7??  blunder     0.30 to 2.85, and Qxc1 was better`, and below it the reason and how hard that
/// was.
std::vector<std::string> error_lines(const Review& review, std::size_t ply);
/// Those of every error.
std::vector<std::string> list_errors(const Review& review);

/// `White: accuracy 91%, 2 inaccuracies, 1 mistake, 0 blunders`.
std::string summary_of(const Review& review, Colour colour);
/// `4... Bxf3 left the book: C41 Philidor's defence`; empty for a game that never was in it.
std::string describe_book(const Review& review);
/// Both sides' summaries, their ratings and the book.
std::vector<std::string> summary_lines(const Review& review);

/// `1 mistake` or `2 mistakes`.
std::string counted(int count, std::string_view one, std::string_view several);

}  // namespace ivory::review
