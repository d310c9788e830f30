#include "eval/bare_king.hpp"

#include <algorithm>
#include <cstdlib>

#include "chess/rules.hpp"

namespace ivory::eval {
namespace {

int steps_apart(Square one, Square other) {
    return std::abs(one.file() - other.file()) + std::abs(one.rank() - other.rank());
}

int steps_from_centre(Square square) {
    return (std::abs(2 * square.file() - 7) + std::abs(2 * square.rank() - 7)) / 2 - 1;
}

/// How far a square is from the long diagonal that ends in the corners that a bishop cannot reach.
int steps_toward_mating_corner(Square square, bool bishop_is_dark) {
    return std::abs(bishop_is_dark ? 7 - square.file() - square.rank() : square.file() - square.rank());
}

}  // namespace

int against_bare_king(const Position& position, int units) {
    const Colour strong = position.is_bare(Colour::white) ? Colour::black : Colour::white;
    if (!position.has_pieces(strong)) return units;

    int material = 0;
    std::array<bool, 2> has_bishop_on{};  // Light squares, dark squares.
    for (const Square square : all_squares) {
        const PieceType type = position[square].type();
        material += piece_value(type);
        if (type == PieceType::bishop) has_bishop_on[square.is_dark() ? 1 : 0] = true;
    }
    const auto has = [&](PieceType type) { return position.count(Piece{strong, type}) > 0; };
    const bool mates_in_any_corner =
        has(PieceType::queen) || has(PieceType::rook) || (has_bishop_on[0] && has_bishop_on[1]);
    if (!mates_in_any_corner && !(has(PieceType::bishop) && has(PieceType::knight))) return units;

    // Above what the network gives to other wins, so that taking the last enemy man never looks like a loss.
    constexpr int known_win = 6000;
    const Square king = position.king(~strong);
    const int cornered = mates_in_any_corner ? 60 * steps_from_centre(king)
                                             : 150 * steps_toward_mating_corner(king, has_bishop_on[1]);
    const int worth = known_win + 2 * material + cornered - 40 * steps_apart(king, position.king(strong));
    return position.side_to_move() == strong ? worth : -worth;
}

}  // namespace ivory::eval
