#pragma once

#include <QPainter>
#include <QPainterPath>
#include <QPen>

namespace ivory::window {

/// Reads a path in SVG's absolute commands M, L, C and Z, with a space between words.
QPainterPath parse_svg_path(const char* commands);

QPen round_pen(QRgb colour, double width);
void set_font(QPainter& painter, double pixels, bool bold);

}  // namespace ivory::window
