#pragma once

#include <QPixmap>
#include <array>

#include "chess/piece.hpp"

namespace ivory::window {

void draw_piece(QPainter& painter, Piece piece, const QRectF& square);

/// A piece on a transparent square of `pixels` device pixels a side.
QPixmap piece_picture(Piece piece, int pixels);

/// A cache of the pieces' pictures at the size last asked for, so that a frame of an animation only copies
/// pixels.
class PiecePictures {
public:
    void draw(QPainter& painter, Piece piece, const QRectF& square);

private:
    std::array<QPixmap, Piece::code_count> pictures_;
};

}  // namespace ivory::window
