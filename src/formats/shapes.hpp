#pragma once

// Arrows and circles, as Lichess and ChessBase keep them in comments: `[%cal Ge2e4,Rd8h4]` and `[%csl Ye5]`.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "chess/square.hpp"

namespace ivory::formats {

enum class ShapeColour : std::uint8_t { green, red, yellow, blue };

/// `green`, `red`, `yellow` or `blue`.
std::string_view name_of(ShapeColour colour);
/// One of those, or its first letter, in any letter case.
std::optional<ShapeColour> parse_shape_colour(std::string_view word);

struct Shape {
    Square from;
    Square to;  ///< The same as `from` for a circle.
    ShapeColour colour = ShapeColour::green;

    bool is_circle() const { return from == to; }
    bool operator==(const Shape&) const = default;
};

/// In the order written. An entry that is not understood is passed over.
std::vector<Shape> shapes_in(const std::vector<std::string>& comments);

/// Draws the shape in place of any on the same squares, or removes it if it is there in the same colour.
void toggle_shape(std::vector<std::string>& comments, Shape shape);
void remove_shapes(std::vector<std::string>& comments, bool circles);

}  // namespace ivory::formats
