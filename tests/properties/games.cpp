#include "properties/games.hpp"

#include <rapidcheck.h>

#include <cstdlib>
#include <vector>

#include "chess/rules.hpp"
#include "chess/tier_checks.hpp"
#include "notation/fen.hpp"
#include "notation/san.hpp"
#include "platform/error.hpp"

namespace ivory::properties {
namespace {

/// RapidCheck would otherwise keep to the low numbers in its early tries.
int number_below(int count) { return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0, count)); }

/// Men strewn anywhere, in numbers and checks that no game would reach. Position drops the claims that are
/// false.
Position strewn_position() {
    const auto any_square = [] { return Square::from_index(number_below(64)); };
    Setup setup;
    setup.side_to_move = both_colours[number_below(2)];
    for (const Colour colour : both_colours) {
        for (int men = number_below(Position::max_men_per_side); men > 0; --men) {
            const Square square = any_square();
            const int first_type = square.rank() % 7 == 0 ? 1 : 0;
            setup.board[square] = Piece{colour, all_piece_types[first_type + number_below(5 - first_type)]};
        }
    }
    for (const Colour colour : both_colours) setup.board[any_square()] = Piece{colour, PieceType::king};
    setup.en_passant = Square::at(number_below(8), relative_rank(setup.side_to_move, 5));
    try {
        return Position{setup};
    } catch (const Error& refusal) {
        RC_DISCARD(refusal.what());
    }
}

Position any_start() {
    switch (number_below(4)) {
        case 0: return Position{Setup::chess960(number_below(Setup::chess960_count))};
        case 1: return notation::parse_fen(testing::tricky_fens[number_below(testing::tricky_fens.size())]);
        default: return strewn_position();
    }
}

Game any_game() {
    Game game{any_start()};
    for (const std::uint8_t choice : *rc::gen::arbitrary<std::vector<std::uint8_t>>()) {
        const MoveList moves = legal_moves(game.position());
        if (moves.empty()) break;
        game.play(moves[choice % moves.size()]);
    }
    return game;
}

}  // namespace

bool holds_for_games(const std::function<void(const Game&)>& property) {
    setenv("RC_PARAMS", "seed=1 max_success=100 max_size=40", 0);
    return rc::check([&property] {
        const Game game = any_game();
        RC_LOG() << notation::to_fen(game.start()) << ' '
                 << notation::to_san_line(game.start(), game.moves());
        property(game);
    });
}

}  // namespace ivory::properties
