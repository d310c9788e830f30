#include <doctest/doctest.h>

#include "notation/fen.hpp"
#include "stack.hpp"
#include "support/games.hpp"

namespace ivory::search::baseline {
namespace {

/// Random moves that often take back the mover's last one, so that positions recur.
Game shuffling_game(Random& random, int plies) {
    constexpr std::array starts{"r3k2r/8/8/8/8/8/8/R3K2R w KQkq -", "4k3/2n5/8/3p4/8/8/1R2P3/4KB2 w",
                                "k7/8/1q6/8/8/2N5/1B6/KR4N1 b", "7k/8/8/8/8/8/RN6/KB6 w"};
    Game game{notation::parse_fen(starts[random.below(starts.size())])};
    for (int ply = 0; ply < plies; ++ply) {
        const MoveList moves = legal_moves(game.position());
        if (moves.empty()) break;
        const std::size_t back = 2 + 2 * random.below(2);
        const Move earlier = game.moves().size() < back ? Move{} : game.moves().last(back).front();
        const Move undo{earlier.to(), earlier.from()};
        game.play(moves.contains(undo) && random.below(4) != 0 ? undo : moves[random.below(moves.size())]);
    }
    return game;
}

bool is_same_position(const Position& one, const Position& other) {
    return one.board() == other.board() && one.side_to_move() == other.side_to_move() &&
           one.castling() == other.castling() && one.en_passant() == other.en_passant();
}

/// How often `position` is among the game's positions from `first` up to but not including `end`.
auto times_seen(const Game& game, const Position& position, std::size_t first, std::size_t end) {
    return std::ranges::count_if(game.positions().subspan(first, end - first),
                                 [&](const Position& each) { return is_same_position(each, position); });
}

TEST_CASE("a repetition is a position seen once after the root, or twice up to it") {
    Random random{3};
    int repetitions = 0;
    for (int round = 0; round < 3000; ++round) {
        const Game game = shuffling_game(random, 4 + round % 16);
        const std::size_t plies = game.moves().size();
        const std::size_t root = random.below(plies);
        Stack stack{game, root};
        const bool expected = times_seen(game, game.position(), root + 1, plies) >= 1 ||
                              times_seen(game, game.position(), 0, root + 1) >= 2;
        REQUIRE(stack.keys.is_repetition(stack.top()) == expected);
        repetitions += int{expected};
    }
    CHECK(repetitions > 100);
}

TEST_CASE("an upcoming repetition is a legal move to a position seen after the root") {
    Random random{6};
    int upcoming = 0;
    for (int round = 0; round < 4000; ++round) {
        const Game game = shuffling_game(random, 4 + round % 12);
        const std::size_t root = random.below(2);
        const bool expected = std::ranges::any_of(legal_moves(game.position()), [&](Move move) {
            return times_seen(game, game.position().after(move), root + 1, game.positions().size()) > 0;
        });
        REQUIRE(can_repeat(Stack{game, root}.top()) == expected);
        upcoming += int{expected};
    }
    CHECK(upcoming > 200);
}

TEST_CASE("men that swapped squares, or lost a right to castle, are no upcoming repetition") {
    const auto can_repeat_after = [](const char* fen, const char* moves) {
        return can_repeat(Stack{testing::game_of(moves, notation::parse_fen(fen)), 0}.top());
    };
    CHECK_FALSE(can_repeat_after("7k/8/8/8/8/8/8/KQR5 w", "a1a2 h8g8 b1c2 g8f8 c1b1 f8g7 c2c1 g7h8"));
    CHECK_FALSE(can_repeat_after("7k/8/8/8/8/8/P7/R3K3 w Q -", "a2a3 h8g8 a1b1 g8h8"));
    CHECK(can_repeat_after("7k/8/8/8/8/8/P7/R3K3 w - -", "a2a3 h8g8 a1b1 g8h8"));
}

}  // namespace
}  // namespace ivory::search::baseline
