#include "chess/setup.hpp"

#include <fmt/format.h>

#include "platform/error.hpp"

namespace ivory {
namespace {

using BackRank = std::array<PieceType, 8>;

/// Puts a man on the free file that has `skip` free files to its left, and returns that file.
int place_on_free_file(BackRank& rank, PieceType type, int skip) {
    int file = 0;
    while (rank[file] != PieceType::none || skip-- > 0) ++file;
    rank[file] = type;
    return file;
}

}  // namespace

Setup Setup::chess960(int number) {
    if (number < 0 || number >= chess960_count) {
        throw Error(fmt::format("Chess960 starts are numbered from 0 to 959, not {}", number));
    }
    // The ten ways to put two knights on five free files, as the free files that each skips in turn.
    constexpr std::array<std::array<int, 2>, 10> knight_skips{
        {{0, 0}, {0, 1}, {0, 2}, {0, 3}, {1, 1}, {1, 2}, {1, 3}, {2, 2}, {2, 3}, {3, 3}}};

    BackRank rank{};
    rank[number % 4 * 2 + 1] = PieceType::bishop;
    rank[number / 4 % 4 * 2] = PieceType::bishop;
    place_on_free_file(rank, PieceType::queen, number / 16 % 6);
    for (const int skip : knight_skips[number / 96]) place_on_free_file(rank, PieceType::knight, skip);
    const int queenside_rook = place_on_free_file(rank, PieceType::rook, 0);
    place_on_free_file(rank, PieceType::king, 0);
    const int kingside_rook = place_on_free_file(rank, PieceType::rook, 0);

    Setup setup;
    for (const Colour colour : both_colours) {
        const int home = relative_rank(colour, 0);
        for (int file = 0; file < 8; ++file) {
            setup.board[Square::at(file, home)] = Piece{colour, rank[file]};
            setup.board[Square::at(file, home) + forward(colour)] = Piece{colour, PieceType::pawn};
        }
        setup.castling.set(colour, Wing::queenside, Square::at(queenside_rook, home));
        setup.castling.set(colour, Wing::kingside, Square::at(kingside_rook, home));
    }
    return setup;
}

}  // namespace ivory
