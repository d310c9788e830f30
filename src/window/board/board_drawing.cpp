#include "window/board/board_drawing.hpp"

#include <QRadialGradient>
#include <algorithm>
#include <array>

#include "window/style/colours.hpp"
#include "window/style/painting.hpp"

namespace ivory::window {
namespace {

QColor colour_of_square(bool dark) { return dark ? colours::dark_square : colours::light_square; }

void fill_smoothly(QPainter& painter, const QPainterPath& shape, QRgb colour) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.fillPath(shape, QColor::fromRgba(colour));
    painter.restore();
}

}  // namespace

void draw_squares(QPainter& painter, const BoardGrid& grid) {
    for (const Square square : all_squares)
        painter.fillRect(grid.rect(square), colour_of_square(square.is_dark()));
}

void draw_coordinates(QPainter& painter, const BoardGrid& grid) {
    set_font(painter, std::max(8.0, grid.square_size * 0.155), true);
    const double inset = grid.square_size * 0.04;
    const auto label = [&](Square square, char letter, Qt::Alignment corner) {
        painter.setPen(colour_of_square(!square.is_dark()));
        painter.drawText(grid.rect(square).adjusted(inset, inset / 2, -inset, 0), static_cast<int>(corner),
                         QChar{letter});
    };
    const int edge = relative_rank(grid.bottom, 0);
    for (int line = 0; line < 8; ++line) {
        const Square on_bottom = Square::at(line, edge);
        const Square on_left = Square::at(edge, line);
        label(on_bottom, on_bottom.name().front(), Qt::AlignRight | Qt::AlignBottom);
        label(on_left, on_left.name().back(), Qt::AlignLeft | Qt::AlignTop);
    }
}

void draw_tint(QPainter& painter, const QRectF& square, QRgb colour) {
    painter.fillRect(square, QColor::fromRgba(colour));
}

void draw_check(QPainter& painter, const QRectF& square) {
    QRadialGradient glow{square.center(), square.width() * 0.64};
    QColor red{colours::check};
    glow.setColorAt(0.35, red);
    red.setAlpha(0);
    glow.setColorAt(1, red);
    painter.fillRect(square, glow);
}

void draw_destination(QPainter& painter, const QRectF& square, bool occupied) {
    const double radius = square.width() * (occupied ? 0.57 : 0.145);
    QPainterPath circle;
    circle.addEllipse(square.center(), radius, radius);
    QPainterPath whole;
    whole.addRect(square);
    fill_smoothly(painter, occupied ? whole - circle : circle, colours::selection);
}

void draw_circle(QPainter& painter, const QRectF& square, QRgb colour) {
    QPainterPath ring;
    for (const double radius : {0.48 * square.width(), 0.41 * square.width()})
        ring.addEllipse(square.center(), radius, radius);
    fill_smoothly(painter, ring, colour);
}

void draw_arrow(QPainter& painter, const QRectF& from, const QRectF& to, QRgb colour) {
    // Laid out in squares along the x axis, then turned into place.
    constexpr double tail = 0.3;
    constexpr double shaft = 0.085;
    constexpr double barb = 0.25;
    const QLineF line{from.center(), to.center()};
    const double tip = line.length() / from.width();
    const double neck = tip - 0.4;
    const std::array<QPointF, 6> corners{
        {{neck, shaft}, {neck, barb}, {tip, 0}, {neck, -barb}, {neck, -shaft}, {tail, -shaft}}};
    QPainterPath arrow{{tail, shaft}};
    for (const QPointF corner : corners) arrow.lineTo(corner);

    QTransform place;
    place.translate(line.x1(), line.y1()).rotate(-line.angle()).scale(from.width(), from.width());
    fill_smoothly(painter, place.map(arrow), colour);
}

void draw_arrow_label(QPainter& painter, const QRectF& from, const QRectF& to, const QString& label) {
    if (label.isEmpty()) return;
    // Behind the head, so that two arrows to one square keep their labels apart.
    const QLineF line{from.center(), to.center()};
    QRectF box{0, 0, 0.46 * from.width(), 0.24 * from.width()};
    box.moveCenter(line.pointAt(1 - 0.5 * from.width() / line.length()));
    QPainterPath plate;
    plate.addRoundedRect(box, box.height() / 2, box.height() / 2);
    fill_smoothly(painter, plate, colours::background);
    painter.save();
    set_font(painter, 0.17 * from.width(), true);
    painter.setPen(colours::text);
    painter.drawText(box, Qt::AlignCenter, label);
    painter.restore();
}

}  // namespace ivory::window
