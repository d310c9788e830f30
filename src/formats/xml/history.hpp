#pragma once

// The chess in an XML save: moves as pieces before and after, and a start that is found by undoing them.

#include <cstdint>
#include <span>
#include <vector>

#include "chess/game.hpp"

namespace ivory::formats::xml {

struct SavedMove {
    Placement before;
    Placement after;
    Placement captured;  ///< The piece may be empty.
};

/// Castling is the king's own move, or with `chess960` the king onto its rook.
SavedMove describe(const Position& position, Move move, bool chess960);

/// A board with castling allowed wherever king and rook stand on their home squares.
Setup setup_of(const Board& board, Colour side_to_move);

/// Where the history began, given the board on which it ended. Throws Error.
Position unwind(const Board& board, std::span<const SavedMove> history);

/// Throws Error unless the history is legal from `start` and ends on `board`.
Game replay(const Position& start, std::span<const SavedMove> history, const Board& board);

}  // namespace ivory::formats::xml
