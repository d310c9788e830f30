#pragma once

// What a move's text says before a position is consulted. SAN and typed moves share it.

#include <optional>
#include <string_view>
#include <vector>

#include "chess/position.hpp"
#include "chess/square_set.hpp"

namespace ivory::notation {

struct MovePattern {
    std::optional<Wing> castling;      ///< If set, the other fields say nothing.
    PieceType type = PieceType::none;  ///< None if the text is two squares, which any man may travel.
    std::optional<int> file;
    std::optional<int> rank;
    Square to;
    PieceType promotion = PieceType::none;

    /// The square of departure, if the text gives all of it.
    Square from() const { return file && rank ? Square::at(*file, *rank) : Square{}; }
};

/// The ways to read a text, likeliest first. There are two where a `b` may be a bishop or a file.
std::vector<MovePattern> read_patterns(std::string_view text);

/// The first reading that some man fits, legally or not, so that a pinned b-pawn's move is not given to a
/// bishop.
const MovePattern& likeliest(const Position& position, const std::vector<MovePattern>& readings);

/// The mover's men that the pattern could mean, wherever they stand.
SquareSet named_men(const Position& position, const MovePattern& pattern);

/// Whether the man on `from` would go to `to` on an empty board, counting a pawn's captures.
bool moves_that_way(const Position& position, Square from, Square to);

/// The castling that a king's move from one square to another asks for, legal or not.
std::optional<Wing> castling_attempt(const Position& position, Square from, Square to);

/// The move between two squares, legal or not. A pawn that must promote becomes a queen unless told.
Move move_between(const Position& position, Square from, Square to, PieceType promotion);

/// The legal moves that fit. A promotion that names no piece fits as a queen's.
std::vector<Move> matching_moves(const Position& position, const MovePattern& pattern);

}  // namespace ivory::notation
