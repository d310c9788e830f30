#pragma once

// The men as SVG paths, for the window's board and for printed diagrams.

#include <string>
#include <vector>

#include "chess/piece.hpp"

namespace ivory::formats {

/// Drawn in a square of `size` units, with x = 0 down the middle and y = 0 at the top. A path has only the
/// commands M, L, C and Z, with a space between all words.
struct PieceDrawing {
    static constexpr double size = 100;
    static constexpr double outline_width = 2.7;

    std::vector<std::string> parts;    ///< Filled and outlined, back to front.
    std::vector<std::string> details;  ///< Lines drawn on top of the parts.
};

PieceDrawing drawing_of(PieceType type);

}  // namespace ivory::formats
