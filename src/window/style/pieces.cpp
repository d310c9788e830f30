#include "window/style/pieces.hpp"

#include <QLinearGradient>
#include <algorithm>
#include <string>

#include "formats/piece_drawings.hpp"
#include "window/style/painting.hpp"

namespace ivory::window {
namespace {

using formats::PieceDrawing;

struct Material {
    QRgb lit;
    QRgb shaded;
    QRgb outline;
    QRgb details;
};

constexpr Material ivory_material{0xFFFEFA, 0xEBE3D0, 0x211D19, 0x211D19};
constexpr Material ebony_material{0x615C58, 0x2B2826, 0x0E0D0C, 0xCFC8BC};

}  // namespace

void draw_piece(QPainter& painter, Piece piece, const QRectF& square) {
    const Material& material = piece.colour() == Colour::white ? ivory_material : ebony_material;
    const PieceDrawing drawing = formats::drawing_of(piece.type());
    const double scale = square.width() / PieceDrawing::size;
    // An outline thinner than a pixel would look faded.
    const double width =
        std::max(PieceDrawing::outline_width, 0.9 / scale / painter.device()->devicePixelRatioF());

    QLinearGradient light{-18, 0, 26, 0};
    light.setColorAt(0, QColor{material.lit});
    light.setColorAt(1, QColor{material.shaded});

    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(square.center().x(), square.top());
    painter.scale(scale, scale);
    painter.setBrush(light);
    painter.setPen(round_pen(material.outline, width));
    for (const std::string& part : drawing.parts) painter.drawPath(parse_svg_path(part.c_str()));
    for (const std::string& line : drawing.details)
        painter.strokePath(parse_svg_path(line.c_str()), round_pen(material.details, width));
    painter.restore();
}

QPixmap piece_picture(Piece piece, int pixels) {
    QPixmap picture{pixels, pixels};
    picture.fill(Qt::transparent);
    QPainter painter{&picture};
    draw_piece(painter, piece, picture.rect());
    return picture;
}

void PiecePictures::draw(QPainter& painter, Piece piece, const QRectF& square) {
    const double density = painter.device()->devicePixelRatioF();
    const int pixels = std::max(1, qRound(square.width() * density));
    QPixmap& picture = pictures_.at(piece.code());
    if (picture.width() != pixels) picture = piece_picture(piece, pixels);
    picture.setDevicePixelRatio(density);
    painter.drawPixmap(square.topLeft(), picture);
}

}  // namespace ivory::window
