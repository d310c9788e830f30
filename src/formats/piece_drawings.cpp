#include "formats/piece_drawings.hpp"

#include <fmt/format.h>

#include <array>
#include <string_view>

#include "notation/words.hpp"

namespace ivory::formats {
namespace {

/// A shape that is symmetric about x = 0, given as its right half.
std::string symmetric(std::string_view right_half) {
    struct Point {
        std::string_view command;  ///< That of the segment that it is part of.
        std::string_view x;
        std::string_view y;
    };
    const std::vector<std::string_view> words = notation::split_words(right_half);
    std::vector<Point> points;
    std::string_view command;
    for (std::size_t at = 0; at < words.size(); at += 2) {
        if (!notation::parse_decimal(words[at])) command = words[at++];
        points.push_back({command, words[at], words[at + 1]});
    }
    std::string shape{right_half};
    for (std::size_t at = points.size() - 1; at > 0;) {
        command = points[at].command;
        shape += fmt::format(" {}", command);
        for (int left = command == "C" ? 3 : 1; left > 0; --left, --at)
            shape += fmt::format(" -{} {}", points[at - 1].x, points[at - 1].y);
    }
    return shape + " Z";
}

/// Two half circles, which are `gap` apart.
std::string capsule(double x, double y, double radius, double gap) {
    const double handle = 0.5523 * radius;
    const auto half = [&](double centre, double sign) {
        return fmt::format(
            "{0:.4g} {3:.4g} C {1:.4g} {3:.4g} {2:.4g} {4:.4g} {2:.4g} {5:.4g} C {2:.4g} {6:.4g} {1:.4g} "
            "{7:.4g} {0:.4g} {7:.4g}",
            centre, centre + sign * handle, centre + sign * radius, y - sign * radius, y - sign * handle, y,
            y + sign * handle, y + sign * radius);
    };
    return fmt::format("M {} L {} Z", half(x + gap / 2, 1), half(x - gap / 2, -1));
}

std::string ball(double x, double y, double radius) { return capsule(x, y, radius, 0); }

std::string ring(double top, double half_width) {
    constexpr double radius = 3.5;
    return capsule(0, top + radius, radius, 2 * (half_width - radius));
}

std::string foot() { return symmetric("M 0 79 L 23 79 C 27 79 29 82 29 85 L 29 89 L 0 89"); }

PieceDrawing pawn_drawing() {
    return {
        {symmetric("M 0 48 L 8.5 48 C 8.5 62 13 73 20.5 80 L 0 80"),
         symmetric("M 0 79 L 19 79 C 23 79 25 82 25 85 L 25 89 L 0 89"), ball(0, 32, 13.5), ring(44, 16.5)},
        {}};
}

PieceDrawing knight_drawing() {
    return {{"M -3 20 L 1 10.5 C 5 13 7.5 17 8 23 Z",
             "M -19 80 C -19 66 -4 62 -1 47 C -5 52 -11 52.5 -15 54.5 C -18 56.5 -19 62 -24.5 62 "
             "C -30 62 -36 58 -36 52.5 C -36 48 -31 44 -27 38 C -24 33 -22 27 -15 22.5 L -15 11 "
             "C -10 12 -6 15 -3.5 19 C 22 19 32 44 25 80 Z",
             foot()},
            {ball(-14, 34, 1.2), "M -29.5 51 L -28.5 50", "M 4 26.5 C 17 32 21.5 48 19 72"}};
}

PieceDrawing bishop_drawing() {
    return {{symmetric("M 0 63 L 9 63 C 9.5 71 14 76.5 22 80 L 0 80"), foot(),
             symmetric("M 0 17 C 8 23 19.5 33 19.5 45 C 19.5 52 15.5 57 11 60 L 0 60"), ball(0, 14, 5),
             ring(58, 17.5)},
            {"M 9.5 31.5 L -0.5 45"}};
}

PieceDrawing rook_drawing() {
    return {{symmetric("M 0 38 L 15 38 C 15 52 16 63 19 73 L 0 73"),
             symmetric("M 0 16 L 5.5 16 L 5.5 24 L 13 24 L 13 16 L 23.5 16 L 23.5 31 L 18 38 L 0 38"),
             ring(35.5, 20), ring(72, 23.5), foot()},
            {}};
}

PieceDrawing queen_drawing() {
    return {{symmetric("M 0 17 L 7.5 48 L 18.5 21 L 19.5 51 L 35 31 C 31 46 26 57 21.5 67 L 0 67"),
             symmetric("M 0 71 L 19 71 L 22.5 80 L 0 80"), foot(), ring(65.5, 25), ball(0, 14.5, 4.8),
             ball(18.5, 18.5, 4.8), ball(-18.5, 18.5, 4.8), ball(35, 28.5, 4.8), ball(-35, 28.5, 4.8)},
            {}};
}

PieceDrawing king_drawing() {
    return {{symmetric("M 0 7 L 3.4 7 L 3.4 13 L 10 13 L 10 19.8 L 3.4 19.8 L 3.4 30 L 0 30"),
             symmetric("M 0 45 C 6 34 17 30 25.5 33 C 36 37 37 49 30.5 56.5 C 27 60.5 23 63 21.5 67 L 0 67"),
             symmetric("M 0 27 C 6 27 9.5 32 9.5 38 C 9.5 47 5 55 4 67 L 0 67"),
             symmetric("M 0 71 L 19 71 L 22.5 80 L 0 80"), foot(), ring(65.5, 25)},
            {"M 15 42 C 20 38 26 39.5 27 45 C 27.5 50 22 54 18 59",
             "M -15 42 C -20 38 -26 39.5 -27 45 C -27.5 50 -22 54 -18 59"}};
}

}  // namespace

PieceDrawing drawing_of(PieceType type) {
    constexpr std::array drawings{pawn_drawing, knight_drawing, bishop_drawing,
                                  rook_drawing, queen_drawing,  king_drawing};
    return drawings.at(index(type) - index(PieceType::pawn))();
}

}  // namespace ivory::formats
