#pragma once

#include <pugixml.hpp>
#include <vector>

#include "chess/position.hpp"
#include "formats/shapes.hpp"

namespace ivory::review {

struct Diagram {
    Position position;
    Colour bottom = Colour::white;
    std::vector<formats::Shape> shapes{};
};

/// A hidden SVG element with the board and the men, which all of a page's diagrams share.
void add_diagram_definitions(pugi::xml_node parent);

/// An SVG element, with a dot on the side of the player to move.
void add_diagram(pugi::xml_node parent, const Diagram& diagram);

}  // namespace ivory::review
