#include "review/diagram.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <numbers>
#include <string>

#include "formats/piece_drawings.hpp"
#include "notation/fen.hpp"
#include "review/markup.hpp"

namespace ivory::review {
namespace {

using formats::PieceDrawing;

constexpr double square_size = PieceDrawing::size;
constexpr double board_size = 8 * square_size;
/// By ShapeColour.
constexpr std::array shape_colours{"#15781b", "#b22222", "#e68f00", "#1f4fb0"};

struct Point {
    double x;
    double y;
};

Point centre_of(Square square, Colour bottom) {
    const int column = bottom == Colour::white ? square.file() : 7 - square.file();
    return {square_size * (column + 0.5), square_size * (7.5 - relative_rank(bottom, square.rank()))};
}

std::string id_of(Piece piece) {
    return fmt::format("{}-{}", name_of(piece.colour()), name_of(piece.type()));
}

void define_piece(pugi::xml_node definitions, Piece piece) {
    const bool is_white = piece.colour() == Colour::white;
    const pugi::xml_node group = add_element(definitions, "g",
                                             {{"id", id_of(piece)},
                                              {"fill", is_white ? "#fff" : "#333"},
                                              {"stroke", "#111"},
                                              {"stroke-width", svg_number(PieceDrawing::outline_width)},
                                              {"stroke-linejoin", "round"},
                                              {"stroke-linecap", "round"}});
    const PieceDrawing drawing = formats::drawing_of(piece.type());
    for (const std::string& part : drawing.parts) add_element(group, "path", {{"d", part}});
    for (const std::string& line : drawing.details)
        add_element(group, "path", {{"d", line}, {"fill", "none"}, {"stroke", is_white ? "#111" : "#ddd"}});
}

void define_board(pugi::xml_node definitions, Colour bottom) {
    const pugi::xml_node board = add_element(
        definitions, "g",
        {{"id", fmt::format("{}-board", name_of(bottom))}, {"font-size", "34"}, {"text-anchor", "middle"}});
    std::string dark_squares;
    for (const Square square : all_squares) {
        const auto [x, y] = centre_of(square, bottom);
        if (square.is_dark())
            dark_squares +=
                fmt::format("M{0} {1}h{2}v{2}h-{2}z", x - square_size / 2, y - square_size / 2, square_size);
        const auto label = [&](double left, double top, std::size_t letter) {
            add_text(add_element(board, "text",
                                 {{"x", svg_number(left)}, {"y", svg_number(top)}, {"fill", "#555"}}),
                     square.name().substr(letter, 1));
        };
        if (square.rank() == 0) label(x, board_size + 38, 0);
        if (square.file() == 0) label(-24, y + 12, 1);
    }
    const std::string frame = fmt::format("M0 0h{0}v{0}H0z", board_size);
    add_element(board, "path", {{"d", frame}, {"fill", "#f6efe0"}});
    add_element(board, "path", {{"d", dark_squares}, {"fill", "#c9b08a"}});
    add_element(board, "path", {{"d", frame}, {"fill", "none"}, {"stroke", "#444"}, {"stroke-width", "3"}});
}

void draw_shape(pugi::xml_node picture, const formats::Shape& shape, Colour bottom) {
    const Point from = centre_of(shape.from, bottom);
    const Point to = centre_of(shape.to, bottom);
    const std::string colour = shape_colours[static_cast<std::size_t>(shape.colour)];
    if (shape.is_circle()) {
        add_element(picture, "circle",
                    {{"cx", svg_number(from.x)},
                     {"cy", svg_number(from.y)},
                     {"r", "45"},
                     {"fill", "none"},
                     {"stroke", colour},
                     {"stroke-width", "8"},
                     {"opacity", "0.8"}});
        return;
    }
    const double length = std::hypot(to.x - from.x, to.y - from.y);
    const double degrees = std::atan2(to.y - from.y, to.x - from.x) * 180 / std::numbers::pi;
    add_element(picture, "path",
                {{"d", fmt::format("M18 -8H{0:.1f}V-24L{1:.1f} 0L{0:.1f} 24V8H18z", length - 46, length - 6)},
                 {"transform", fmt::format("translate({} {}) rotate({:.1f})", from.x, from.y, degrees)},
                 {"fill", colour},
                 {"opacity", "0.8"}});
}

}  // namespace

void add_diagram_definitions(pugi::xml_node parent) {
    const pugi::xml_node definitions =
        add_element(add_element(parent, "svg", {{"class", "definitions"}, {"aria-hidden", "true"}}), "defs");
    for (const Colour colour : both_colours) {
        define_board(definitions, colour);
        for (const PieceType type : all_piece_types) define_piece(definitions, {colour, type});
    }
}

void add_diagram(pugi::xml_node parent, const Diagram& diagram) {
    const Position& position = diagram.position;
    const pugi::xml_node picture = add_element(parent, "svg",
                                               {{"class", "diagram"},
                                                {"viewBox", "-55 -5 910 855"},
                                                {"role", "img"},
                                                {"aria-label", notation::to_fen(position)}});
    add_element(picture, "use", {{"href", fmt::format("#{}-board", name_of(diagram.bottom))}});
    for (const Square square : all_squares) {
        if (!position[square]) continue;
        const auto [x, y] = centre_of(square, diagram.bottom);
        add_element(picture, "use",
                    {{"href", '#' + id_of(position[square])},
                     {"x", fmt::format("{}", x)},
                     {"y", fmt::format("{}", y - square_size / 2)}});
    }
    for (const formats::Shape& shape : diagram.shapes) draw_shape(picture, shape, diagram.bottom);
    add_element(picture, "circle",
                {{"cx", svg_number(board_size + 30)},
                 {"cy", svg_number(position.side_to_move() == diagram.bottom ? board_size - 20 : 20)},
                 {"r", "17"},
                 {"fill", position.side_to_move() == Colour::white ? "#fff" : "#111"},
                 {"stroke", "#111"},
                 {"stroke-width", "3"}});
}

}  // namespace ivory::review
