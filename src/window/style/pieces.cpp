#include "window/style/pieces.hpp"

#include <QLinearGradient>
#include <algorithm>
#include <vector>

#include "window/style/painting.hpp"

namespace ivory::window {
namespace {

// The men are drawn in a square of 100 units, with x = 0 down the middle and y = 0 at the top.
constexpr double design_size = 100;
constexpr double outline_width = 2.7;

QPainterPath mirrored(const QPainterPath& path) { return QTransform::fromScale(-1, 1).map(path); }

/// A shape that is symmetric about x = 0, given as its right half.
QPainterPath symmetric(const char* right_half) {
    QPainterPath shape = parse_svg_path(right_half);
    shape.connectPath(mirrored(shape.toReversed()));
    shape.closeSubpath();
    return shape;
}

QPainterPath ball(double x, double y, double radius) {
    QPainterPath shape;
    shape.addEllipse(QPointF{x, y}, radius, radius);
    return shape;
}

QPainterPath ring(double top, double half_width) {
    constexpr double height = 7;
    QPainterPath shape;
    shape.addRoundedRect(-half_width, top, 2 * half_width, height, height / 2, height / 2);
    return shape;
}

struct Drawing {
    std::vector<QPainterPath> parts;    ///< Filled and outlined, back to front.
    std::vector<QPainterPath> details;  ///< Lines drawn on top of the parts.
};

QPainterPath foot() { return symmetric("M 0 79 L 23 79 C 27 79 29 82 29 85 L 29 89 L 0 89"); }

Drawing pawn_drawing() {
    return {
        {symmetric("M 0 48 L 8.5 48 C 8.5 62 13 73 20.5 80 L 0 80"),
         symmetric("M 0 79 L 19 79 C 23 79 25 82 25 85 L 25 89 L 0 89"), ball(0, 32, 13.5), ring(44, 16.5)},
        {}};
}

Drawing knight_drawing() {
    return {
        {parse_svg_path("M -3 20 L 1 10.5 C 5 13 7.5 17 8 23 Z"),
         parse_svg_path("M -19 80 C -19 66 -4 62 -1 47 C -5 52 -11 52.5 -15 54.5 C -18 56.5 -19 62 -24.5 62 "
                        "C -30 62 -36 58 -36 52.5 C -36 48 -31 44 -27 38 C -24 33 -22 27 -15 22.5 L -15 11 "
                        "C -10 12 -6 15 -3.5 19 C 22 19 32 44 25 80 Z"),
         foot()},
        {ball(-14, 34, 1.2), parse_svg_path("M -29.5 51 L -28.5 50"),
         parse_svg_path("M 4 26.5 C 17 32 21.5 48 19 72")}};
}

Drawing bishop_drawing() {
    return {{symmetric("M 0 63 L 9 63 C 9.5 71 14 76.5 22 80 L 0 80"), foot(),
             symmetric("M 0 17 C 8 23 19.5 33 19.5 45 C 19.5 52 15.5 57 11 60 L 0 60"), ball(0, 14, 5),
             ring(58, 17.5)},
            {parse_svg_path("M 9.5 31.5 L -0.5 45")}};
}

Drawing rook_drawing() {
    return {{symmetric("M 0 38 L 15 38 C 15 52 16 63 19 73 L 0 73"),
             symmetric("M 0 16 L 5.5 16 L 5.5 24 L 13 24 L 13 16 L 23.5 16 L 23.5 31 L 18 38 L 0 38"),
             ring(35.5, 20), ring(72, 23.5), foot()},
            {}};
}

Drawing queen_drawing() {
    return {{symmetric("M 0 17 L 7.5 48 L 18.5 21 L 19.5 51 L 35 31 C 31 46 26 57 21.5 67 L 0 67"),
             symmetric("M 0 71 L 19 71 L 22.5 80 L 0 80"), foot(), ring(65.5, 25), ball(0, 14.5, 4.8),
             ball(18.5, 18.5, 4.8), ball(-18.5, 18.5, 4.8), ball(35, 28.5, 4.8), ball(-35, 28.5, 4.8)},
            {}};
}

Drawing king_drawing() {
    const QPainterPath arch = parse_svg_path("M 15 42 C 20 38 26 39.5 27 45 C 27.5 50 22 54 18 59");
    return {{symmetric("M 0 7 L 3.4 7 L 3.4 13 L 10 13 L 10 19.8 L 3.4 19.8 L 3.4 30 L 0 30"),
             symmetric("M 0 45 C 6 34 17 30 25.5 33 C 36 37 37 49 30.5 56.5 C 27 60.5 23 63 21.5 67 L 0 67"),
             symmetric("M 0 27 C 6 27 9.5 32 9.5 38 C 9.5 47 5 55 4 67 L 0 67"),
             symmetric("M 0 71 L 19 71 L 22.5 80 L 0 80"), foot(), ring(65.5, 25)},
            {arch, mirrored(arch)}};
}

Drawing drawing_of(PieceType type) {
    constexpr std::array drawings{pawn_drawing, knight_drawing, bishop_drawing,
                                  rook_drawing, queen_drawing,  king_drawing};
    return drawings.at(index(type) - index(PieceType::pawn))();
}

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
    const Drawing drawing = drawing_of(piece.type());
    const double scale = square.width() / design_size;
    // An outline thinner than a pixel would look faded.
    const double width = std::max(outline_width, 0.9 / scale / painter.device()->devicePixelRatioF());

    QLinearGradient light{-18, 0, 26, 0};
    light.setColorAt(0, QColor{material.lit});
    light.setColorAt(1, QColor{material.shaded});

    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(square.center().x(), square.top());
    painter.scale(scale, scale);
    painter.setBrush(light);
    painter.setPen(round_pen(material.outline, width));
    for (const QPainterPath& part : drawing.parts) painter.drawPath(part);
    for (const QPainterPath& line : drawing.details)
        painter.strokePath(line, round_pen(material.details, width));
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
