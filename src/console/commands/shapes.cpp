// `arrow` and `circle`.

#include "formats/shapes.hpp"

#include <cstddef>
#include <string>
#include <vector>

#include "console/commands/arguments.hpp"
#include "console/commands/handlers.hpp"
#include "console/context.hpp"
#include "console/status.hpp"
#include "notation/letters.hpp"
#include "notation/san.hpp"
#include "notation/words.hpp"
#include "session/edits.hpp"

namespace ivory::console {
namespace {

/// The squares that a word names: `e4`, `e2e4`, `e2-e4`, or those of a legal move such as `Nf3`.
std::vector<Square> squares_named(std::string word, const Position& position) {
    const Move move = notation::find_san(position, word);
    std::erase(word, '-');
    if (word.size() == 4) {
        std::vector squares{notation::square_from_name(word.substr(0, 2)),
                            notation::square_from_name(word.substr(2))};
        if (squares[0] && squares[1]) return squares;
    }
    if (!move || word.size() == 2) return {read_square(word)};
    return {move.from(), move.is_castling() ? move.king_destination() : move.to()};
}

void draw_shapes(Context& context, std::string_view command, std::string_view arguments) {
    const bool circles = command == "circle";
    formats::ShapeColour colour = formats::ShapeColour::green;
    std::vector<Square> squares;
    if (arguments == "-") {
        context.session.apply(session::remove_shapes, circles);
    } else {
        for (const std::string_view word : notation::split_words(arguments)) {
            const auto named = formats::parse_shape_colour(word);
            colour = named.value_or(colour);
            if (named) continue;
            for (const Square square : squares_named(std::string{word}, context.session.position()))
                squares.push_back(square);
        }
        const std::size_t step = circles ? 1 : 2;
        if (squares.empty() || squares.size() % step != 0) refuse_arguments(command);
        for (std::size_t at = 0; at < squares.size(); at += step)
            context.session.apply(session::toggle_shape, {squares[at], squares[at + step - 1], colour});
    }
    const std::string shapes = shapes_line(context.session.state());
    context.display.remark(shapes.empty() ? "There are no arrows or circles here." : shapes);
}

}  // namespace

void handle::arrow(Context& context, std::string_view arguments) { draw_shapes(context, "arrow", arguments); }

void handle::circle(Context& context, std::string_view arguments) {
    draw_shapes(context, "circle", arguments);
}

}  // namespace ivory::console
