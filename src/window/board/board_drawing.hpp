#pragma once

// Draws everything on the board except the pieces.

#include <QPainter>
#include <cmath>

#include "chess/square.hpp"

namespace ivory::window {

/// Where the squares lie in a widget.
struct BoardGrid {
    double square_size = 1;
    Colour bottom = Colour::white;

    QRectF rect(Square square) const {
        const int column = relative_rank(bottom, square.file());
        const int row = relative_rank(~bottom, square.rank());
        return {column * square_size, row * square_size, square_size, square_size};
    }

    /// No square, if the point is off the board.
    Square square_at(QPointF point) const {
        const auto column = static_cast<int>(std::floor(point.x() / square_size));
        const auto row = static_cast<int>(std::floor(point.y() / square_size));
        if (column < 0 || column > 7 || row < 0 || row > 7) return {};
        return Square::at(relative_rank(bottom, column), relative_rank(~bottom, row));
    }
};

void draw_squares(QPainter& painter, const BoardGrid& grid);
void draw_coordinates(QPainter& painter, const BoardGrid& grid);
void draw_tint(QPainter& painter, const QRectF& square, QRgb colour);
void draw_check(QPainter& painter, const QRectF& square);
/// A dot, or on an occupied square, where a dot would be hidden, its four corners.
void draw_destination(QPainter& painter, const QRectF& square, bool occupied);
void draw_circle(QPainter& painter, const QRectF& square, QRgb colour);
void draw_arrow(QPainter& painter, const QRectF& from, const QRectF& to, QRgb colour);
void draw_arrow_label(QPainter& painter, const QRectF& from, const QRectF& to, const QString& label);

}  // namespace ivory::window
