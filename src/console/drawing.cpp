#include "console/drawing.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "notation/letters.hpp"

namespace ivory::console {
namespace {

using Rows = std::vector<std::string>;

constexpr int margin_width = 3;
constexpr int gap_width = 3;
constexpr int panel_width = 30;
constexpr int small_square_width = 3;
constexpr int large_square_width = 5;
/// Seventeen rows of squares, the files, and five for the status, a message and the prompt.
constexpr int large_picture_rows = 23;

/// Rows and columns count from the top left of the screen.
Square square_at(int row, int column, Colour bottom) {
    return bottom == Colour::white ? Square::at(column, 7 - row) : Square::at(7 - column, row);
}

class BoardPainter {
public:
    BoardPainter(const Scene& scene, const Style& style, bool large)
        : scene_(scene),
          style_(style),
          large_(large),
          width_(large ? large_square_width : small_square_width) {}

    Rows rows() const {
        Rows rows;
        for (int row = 0; row < 8; ++row) {
            if (large_) rows.push_back(seam(row));
            rows.push_back(rank(row));
        }
        if (large_) rows.push_back(seam(8));
        return rows;
    }

    std::string files() const {
        std::string letters(margin_width, ' ');
        for (int column = 0; column < 8; ++column)
            letters += fmt::format("{:^{}}", at(0, column).name().front(), width_);
        return style_.apply(Emphasis::faint, letters);
    }

private:
    Square at(int row, int column) const { return square_at(row, column, scene_.bottom); }

    int background(Square square) const {
        const bool dark = square.is_dark();
        if (square == scene_.picked) return palette::picked;
        if (scene_.targets.contains(square) && scene_.board[square]) return palette::capture;
        if (square == scene_.check) return palette::check;
        for (const formats::Shape& shape : scene_.shapes) {
            if (shape.to == square) return palette::shapes[static_cast<std::size_t>(shape.colour)];
        }
        if (scene_.last_move.contains(square)) return dark ? palette::dark_moved : palette::light_moved;
        return dark ? palette::dark : palette::light;
    }

    std::string coloured_square(Square square) const {
        const Piece piece = scene_.board[square];
        const std::string padding(width_ / 2, ' ');
        std::string middle = style_.glyph(piece);
        if (!piece && scene_.targets.contains(square)) middle = style_.has_unicode() ? "●" : "*";
        return Style::colours(piece ? Style::colour_of(piece) : palette::target, background(square)) +
               padding + middle + padding;
    }

    /// Without colour, brackets do the marking.
    std::string bare_square(Square square) const {
        const Piece piece = scene_.board[square];
        std::string middle = style_.glyph(piece);
        if (!piece && square.is_dark()) middle = style_.has_unicode() ? "·" : ".";
        if (square == scene_.picked) return "<" + middle + ">";
        if (scene_.targets.contains(square)) return "(" + middle + ")";
        if (square == scene_.check) return "!" + middle + "!";
        if (scene_.last_move.contains(square)) return "[" + middle + "]";
        return " " + middle + " ";
    }

    std::string rank(int row) const {
        std::string line = style_.apply(Emphasis::faint, fmt::format(" {} ", at(row, 0).rank() + 1));
        for (int column = 0; column < 8; ++column)
            line += style_.has_colour() ? coloured_square(at(row, column)) : bare_square(at(row, column));
        return style_.has_colour() ? line.append(Style::reset) : line;
    }

    /// Half blocks above `row`: they make a square two lines high with its man in the middle.
    std::string seam(int row) const {
        std::string line(margin_width, ' ');
        for (int column = 0; column < 8; ++column) {
            if (row == 0 || row == 8) {
                // The last is in reverse video, since fonts' upper half blocks leave a gap.
                line += fmt::format("\x1b[{}38;5;{}m", row == 8 ? "7;" : "",
                                    background(at(std::min(row, 7), column)));
            } else {
                line += Style::colours(background(at(row, column)), background(at(row - 1, column)));
            }
            for (int cell = 0; cell < width_; ++cell) line += "▄";
        }
        return line.append(Style::reset);
    }

    const Scene& scene_;
    const Style& style_;
    bool large_;
    int width_;
};

std::string name_row(const PlayerPanel& panel, Colour colour, const Style& style) {
    if (panel.player.empty()) return {};
    const std::string side =
        panel.on_move ? style.apply(Emphasis::strong, name_of(colour)) : std::string{name_of(colour)};
    std::string name = side + "  " + style.apply(Emphasis::faint, panel.player);
    if (panel.clock.empty()) return name;
    const std::string clock = " " + panel.clock + " ";
    return padded(name, panel_width - width_of(clock)) +
           (panel.on_move ? style.apply(Emphasis::badge, clock) : clock);
}

/// The men stand on a strip of the board's colour, since one side would vanish against the terminal's.
std::string captures_row(const PlayerPanel& panel, const Style& style) {
    constexpr std::size_t most_spaced = 12;
    std::string row;
    for (const Piece piece : panel.captures)
        row += style.glyph(piece) + (panel.captures.size() <= most_spaced ? " " : "");
    if (!row.empty() && style.has_colour()) {
        const int colour = Style::colour_of(panel.captures.front());
        row = fmt::format("{} {}{}", Style::colours(colour, palette::dark), row, Style::reset);
    }
    if (panel.lead <= 0) return row;
    return row + (row.empty() ? "" : " ") + style.apply(Emphasis::faint, fmt::format("+{}", panel.lead));
}

void add_panel(Rows& rows, const Scene& scene, const Style& style, bool large) {
    const std::size_t top = large ? 1 : 0;
    const std::size_t bottom = rows.size() - 1 - top;
    const auto put = [&](std::size_t row, const std::string& text) {
        if (!text.empty()) rows[row].append(gap_width, ' ').append(text);
    };
    const PlayerPanel& far = scene.players[index(~scene.bottom)];
    const PlayerPanel& near = scene.players[index(scene.bottom)];
    put(top, name_row(far, ~scene.bottom, style));
    put(top + 1, captures_row(far, style));
    put(bottom - 1, captures_row(near, style));
    put(bottom, name_row(near, scene.bottom, style));

    const std::size_t first = top + (large ? 3 : 2);
    const std::size_t count = std::min(scene.notes.size(), rows.size() - 2 * first);
    for (std::size_t line = 0; line < count; ++line)
        put(first + line, scene.notes[scene.notes.size() - count + line]);
}

bool panel_fits(int square_width, terminal::Size size) {
    return margin_width + 8 * square_width + gap_width + panel_width < size.columns;
}

}  // namespace

std::string plain_board(const Board& board, Colour bottom) {
    std::string text;
    for (int row = 0; row < 8; ++row) {
        text += fmt::format("{} ", square_at(row, 0, bottom).rank() + 1);
        for (int column = 0; column < 8; ++column) {
            const Square square = square_at(row, column, bottom);
            text += !board[square] && square.is_dark() ? '_' : notation::letter_of(board[square]);
        }
        text += '\n';
    }
    return text + (bottom == Colour::white ? "\n  abcdefgh" : "\n  hgfedcba");
}

std::string picture(const Scene& scene, const Style& style, terminal::Size size) {
    const bool large = style.has_colour() && style.has_unicode() && size.rows >= large_picture_rows &&
                       panel_fits(large_square_width, size);
    const BoardPainter painter{scene, style, large};
    Rows rows = painter.rows();
    if (panel_fits(small_square_width, size)) add_panel(rows, scene, style, large);
    std::string text = large ? "" : "\n";
    for (const std::string& row : rows) text += row + '\n';
    return text + painter.files() + '\n';
}

}  // namespace ivory::console
