#include "formats/shapes.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cstddef>

#include "formats/comments.hpp"
#include "notation/letters.hpp"
#include "notation/words.hpp"

namespace ivory::formats {
namespace {

constexpr std::array<std::string_view, 4> shape_colour_names{"green", "red", "yellow", "blue"};
constexpr std::string_view shape_colour_letters = "GRYB";

std::string_view shape_command(bool circles) { return circles ? "csl" : "cal"; }

std::optional<Shape> parse_shape(std::string_view entry) {
    if (entry.size() != 3 && entry.size() != 5) return std::nullopt;
    const auto colour = parse_shape_colour(entry.substr(0, 1));
    const Square from = notation::square_from_name(entry.substr(1, 2));
    const Square to = notation::square_from_name(entry.substr(entry.size() - 2));
    if (!colour || !from || !to) return std::nullopt;
    return Shape{from, to, *colour};
}

/// The entries of all such commands, understood or not.
std::vector<std::string> shape_entries(const std::vector<std::string>& comments, bool circles) {
    std::vector<std::string> entries;
    for (std::string& list : find_commands(comments, shape_command(circles))) {
        std::ranges::replace(list, ',', ' ');
        for (const std::string_view entry : notation::split_words(list)) entries.emplace_back(entry);
    }
    return entries;
}

}  // namespace

std::string_view name_of(ShapeColour colour) { return shape_colour_names[static_cast<std::size_t>(colour)]; }

std::optional<ShapeColour> parse_shape_colour(std::string_view word) {
    for (std::size_t colour = 0; colour < shape_colour_names.size(); ++colour) {
        const std::string_view name = shape_colour_names[colour];
        if (notation::equal_ignoring_case(word, word.size() == 1 ? name.substr(0, 1) : name))
            return static_cast<ShapeColour>(colour);
    }
    return std::nullopt;
}

std::vector<Shape> shapes_in(const std::vector<std::string>& comments) {
    std::vector<Shape> shapes;
    for (const bool circles : {true, false}) {
        for (const std::string& entry : shape_entries(comments, circles)) {
            if (const auto shape = parse_shape(entry)) shapes.push_back(*shape);
        }
    }
    return shapes;
}

void toggle_shape(std::vector<std::string>& comments, Shape shape) {
    std::vector<std::string> entries = shape_entries(comments, shape.is_circle());
    const bool was_there = std::ranges::any_of(
        entries, [shape](const std::string& entry) { return parse_shape(entry) == shape; });
    std::erase_if(entries, [shape](const std::string& entry) {
        const auto old = parse_shape(entry);
        return old && old->from == shape.from && old->to == shape.to;
    });
    if (!was_there) {
        entries.push_back(shape_colour_letters[static_cast<std::size_t>(shape.colour)] + shape.from.name() +
                          (shape.is_circle() ? "" : shape.to.name()));
    }
    if (entries.empty()) return remove_shapes(comments, shape.is_circle());
    set_command(comments, shape_command(shape.is_circle()), fmt::format("{}", fmt::join(entries, ",")));
}

void remove_shapes(std::vector<std::string>& comments, bool circles) {
    erase_command(comments, shape_command(circles));
}

}  // namespace ivory::formats
