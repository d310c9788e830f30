#include "train/data/openings.hpp"

#include <algorithm>
#include <array>
#include <string_view>

#include "chess/rules.hpp"
#include "notation/letters.hpp"

namespace ivory::train {
namespace {

constexpr double chess960_share = 0.12;
constexpr std::size_t fewest_random_plies = 7;
constexpr std::size_t most_random_plies = 10;

/// The men beside the kings.
constexpr auto endgame_armies = std::to_array<std::string_view>(
    {"Q",   "R",   "R",   "P",   "P",    "BN",   "BB",    "NN",     "Qr",      "Qp",
     "Rp",  "Rb",  "Rn",  "BP",  "NP",   "Pp",   "PPp",   "RPr",    "QPq",     "RBr",
     "RNr", "BPb", "NPn", "BPn", "NPb",  "PPpp", "RPPr",  "RPPrp",  "BPPb",    "Bpp",
     "Npp", "Rpp", "Qrp", "Qrr", "RPbp", "RPnp", "PPPpp", "PPPppp", "BPPPbpp", "NPPnpp"});

Square place_at_random(Board& board, Piece piece, Random& random) {
    for (;;) {
        const Square square = all_squares[random.below(all_squares.size())];
        const bool is_back_rank = square.rank() == 0 || square.rank() == 7;
        if (board[square] || (piece.type() == PieceType::pawn && is_back_rank)) continue;
        board[square] = piece;
        return square;
    }
}

}  // namespace

Position opening_start(Random& random) {
    if (random.fraction() >= chess960_share) return Position{};
    // Without castling rights, the teacher need not know Chess960.
    Setup setup = Setup::chess960(static_cast<int>(random.below(Setup::chess960_count)));
    setup.castling = {};
    return Position{setup};
}

Move random_move(const Position& position, Random& random) {
    const MoveList moves = legal_moves(position);
    return moves[random.below(moves.size())];
}

Game random_opening(Random& random) {
    for (;;) {
        Game game{opening_start(random)};
        const std::size_t plies =
            fewest_random_plies + random.below(most_random_plies - fewest_random_plies + 1);
        while (game.ending() == Ending::none) {
            if (game.moves().size() == plies) return game;
            game.play(random_move(game.position(), random));
        }
    }
}

Game random_endgame(Random& random) {
    const std::string_view army = endgame_armies[random.below(endgame_armies.size())];
    for (;;) {
        Setup setup;
        const Colour mover = setup.side_to_move = both_colours[random.below(2)];
        const Square king = place_at_random(setup.board, {mover, PieceType::king}, random);
        const Square other_king = place_at_random(setup.board, {~mover, PieceType::king}, random);
        for (const char letter : army)
            place_at_random(setup.board, notation::piece_from_letter(letter), random);
        if (attackers(setup.board, other_king, mover) || attackers(setup.board, king, ~mover)) continue;
        Game game{Position{setup}};
        if (game.ending() == Ending::none) return game;
    }
}

Position with_men_removed(const Position& position, Random& random) {
    constexpr std::size_t most_tries = 64;
    Setup setup = position.setup();
    std::array<int, 2> losses{};
    for (std::size_t tries = 1 + random.below(most_tries); tries > 0; --tries) {
        const Square square = all_squares[random.below(all_squares.size())];
        const Piece piece = setup.board[square];
        // Only the side that has lost less loses more, so that the material differs in kind more than in
        // value.
        if (!piece || piece.type() == PieceType::king) continue;
        if (losses[index(piece.colour())] > losses[index(~piece.colour())]) continue;
        losses[index(piece.colour())] += piece_value(piece.type());
        setup.board[square] = Piece{};
    }
    const bool exposes_king = std::ranges::any_of(both_colours, [&](Colour side) {
        return static_cast<bool>(attackers(setup.board, position.king(side), ~side));
    });
    return exposes_king ? position : Position{setup};
}

}  // namespace ivory::train
