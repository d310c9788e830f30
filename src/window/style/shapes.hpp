#pragma once

#include <QPainterPath>
#include <QPen>

namespace ivory::window {

/// Reads a path in SVG's absolute commands M, L, C and Z, with a space between words.
QPainterPath path_of(const char* commands);

QPen round_pen(QRgb colour, double width);

}  // namespace ivory::window
