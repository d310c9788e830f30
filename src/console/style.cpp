#include "console/style.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "notation/letters.hpp"

namespace ivory::console {

std::string Style::apply(Emphasis emphasis, std::string_view text) const {
    constexpr std::array codes{"1", "38;5;244", "38;5;167", "1;7"};
    if (!has_colour() || text.empty()) return std::string{text};
    return fmt::format("\x1b[{}m{}{}", codes[static_cast<std::size_t>(emphasis)], text, reset);
}

std::string Style::colours(int foreground, int background) {
    return fmt::format("\x1b[38;5;{};48;5;{}m", foreground, background);
}

int Style::colour_of(Piece piece) {
    return piece.colour() == Colour::white ? palette::white_man : palette::black_man;
}

std::string Style::glyph(Piece piece) const {
    constexpr std::array solid{" ", "♟", "♞", "♝", "♜", "♛", "♚"};
    constexpr std::array hollow{" ", "♙", "♘", "♗", "♖", "♕", "♔"};
    if (!has_unicode()) return {notation::letter_of(piece)};
    // A hollow shape painted white is too thin to see on a light square.
    return (has_colour() || piece.colour() == Colour::black ? solid : hollow)[index(piece.type())];
}

int width_of(std::string_view text) {
    int width = 0;
    bool in_code = false;
    for (const char byte : text) {
        const bool continues_character = (byte & 0xC0) == 0x80;
        in_code = in_code || byte == '\x1b';
        if (!in_code && !continues_character) ++width;
        in_code = in_code && byte != 'm';
    }
    return width;
}

std::string cut_to(std::string_view text, int width) { return fmt::format("{:.{}}", text, width); }

std::string padded(std::string_view text, int width) {
    return std::string{text}.append(std::max(0, width - width_of(text)), ' ');
}

}  // namespace ivory::console
