#pragma once

// The material that an error loses or fails to win, in words.

#include "review/error_lines.hpp"

namespace ivory::review {

/// `hangs the bishop` or `loses the rook to a fork`.
Cause material_loss(const ErrorLines& lines);
/// What the better move does: `takes a free knight` or `wins the rook with a fork`.
Cause material_missed(const ErrorLines& lines);

/// The centipawns that the move loses, and the better move would not.
int material_lost(const ErrorLines& lines);
/// The undefended piece that the reply takes, unless that only answers the capture of a piece.
PieceType hung_piece(const ErrorLines& lines);

}  // namespace ivory::review
