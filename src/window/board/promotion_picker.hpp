#pragma once

#include <functional>

#include "window/board/board_drawing.hpp"

namespace ivory::window {

/// The four choices, in a column from the square of promotion towards the middle of the board.
struct PromotionPicker {
    Square from;
    Square to;
    Colour colour = Colour::white;
    std::function<void(PieceType)> on_choice;

    /// None, if the square is not in the column.
    PieceType choice_on(Square square) const;
    void draw(QPainter& painter, const BoardGrid& grid, Square hovered) const;
};

}  // namespace ivory::window
