#pragma once

// Draws everything on the board except the pieces.

#include <QRgb>

#include "window/board/board_grid.hpp"

class QPainter;

namespace ivory::window {

void draw_squares(QPainter& painter, const BoardGrid& grid);
void draw_coordinates(QPainter& painter, const BoardGrid& grid);
void draw_tint(QPainter& painter, const QRectF& square, QRgb colour);
void draw_check(QPainter& painter, const QRectF& square);
/// A dot, or on an occupied square, where a dot would be hidden, its four corners.
void draw_destination(QPainter& painter, const QRectF& square, bool occupied);
void draw_arrow(QPainter& painter, const QRectF& from, const QRectF& to, QRgb colour);

}  // namespace ivory::window
