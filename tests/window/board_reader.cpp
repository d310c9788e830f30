#include "window/board_reader.hpp"

#include <functional>

#include "chess/position.hpp"
#include "notation/letters.hpp"
#include "window/style/colours.hpp"

namespace ivory::testing {
namespace {

char diagram_letter(Piece piece) { return piece ? notation::letter_of(piece) : '.'; }

std::string diagram_by(const std::function<char(Square)>& letter_on) {
    std::string diagram;
    for (int rank = 7; rank >= 0; --rank) {
        for (int file = 0; file < 8; ++file) diagram += letter_on(Square::at(file, rank));
        diagram += '\n';
    }
    return diagram;
}

char shade_of(std::uint32_t pixel) {
    const std::uint32_t red = pixel >> 16 & 255;
    const std::uint32_t green = pixel >> 8 & 255;
    const std::uint32_t blue = pixel & 255;
    if (blue >= 0xCE) return 'o';
    return red < 0x66 && green < 0x66 ? '#' : ' ';
}

}  // namespace

std::string diagram_of(const Board& board) {
    return diagram_by([&](Square square) { return diagram_letter(board[square]); });
}

std::optional<BoardReader> BoardReader::learn(const Picture& picture) {
    // The first and the last square on the screen, a8 and h1, are both light.
    const auto box = picture.find(window::colours::light_square);
    if (!box || box->last.x - box->first.x != box->last.y - box->first.y) return std::nullopt;
    BoardReader reader;
    reader.corner_ = box->first;
    reader.square_size_ = (box->last.x - box->first.x + 1) / 8;

    const Board start = Position{}.board();
    std::string learnt;
    for (const Square square : all_squares) {
        const char letter = diagram_letter(start[square]);
        if (learnt.find(letter) != std::string::npos) continue;
        learnt += letter;
        reader.known_.emplace_back(reader.look_of(picture, square), letter);
    }
    return reader.diagram(picture) == diagram_of(start) ? std::optional{reader} : std::nullopt;
}

Point BoardReader::centre(Square square) const {
    return {corner_.x + square.file() * square_size_ + square_size_ / 2,
            corner_.y + (7 - square.rank()) * square_size_ + square_size_ / 2};
}

BoardReader::Look BoardReader::look_of(const Picture& picture, Square square) const {
    const Point middle = centre(square);
    const auto offset = [this](int sample) { return sample * square_size_ / samples - square_size_ / 2; };
    Look look{};
    for (int place = 0; place < samples * samples; ++place)
        look[place] =
            shade_of(picture[{middle.x + offset(place % samples), middle.y + offset(place / samples)}]);
    return look;
}

char BoardReader::recognise(const Look& look) const {
    // Soft edges take on the colour of the square, so a few samples differ from one square to another.
    int fewest_differences = 24;
    char best = '?';
    for (const auto& [known, letter] : known_) {
        int differences = 0;
        for (std::size_t place = 0; place < look.size() && differences < fewest_differences; ++place)
            differences += look[place] != known[place] ? 1 : 0;
        if (differences >= fewest_differences) continue;
        fewest_differences = differences;
        best = letter;
    }
    return best;
}

std::string BoardReader::diagram(const Picture& picture) const {
    return diagram_by([&](Square square) { return recognise(look_of(picture, square)); });
}

}  // namespace ivory::testing
