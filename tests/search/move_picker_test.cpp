#include <doctest/doctest.h>

#include "notation/fen.hpp"
#include "notation/uci_move.hpp"
#include "stack.hpp"
#include "support/games.hpp"

namespace ivory::search::baseline {
namespace {

std::vector<Move> all_picks(MovePicker picker) {
    std::vector<Move> moves;
    while (const Move move = picker.next()) moves.push_back(move);
    return moves;
}

TEST_CASE("the move picker gives each legal move once, in its stages, whatever the TT move") {
    const auto history = std::make_unique<MoveHistory>();
    Random random{1};
    for (int round = 0; round < 300; ++round) {
        Stack stack{testing::random_game(random, 10 + round / 3, testing::random_chess960_start(random)), 0};
        const Position& position = stack.top().position;
        const MoveList legal = legal_moves(position);
        if (legal.empty()) continue;
        const Move tt_move = round % 2 == 0 ? legal[random.below(legal.size())]
                                            : Move::from_bits(static_cast<std::uint16_t>(random.next()));
        INFO(notation::to_fen(position));

        std::vector<Move> picks = all_picks({stack.top(), *history, tt_move, MovePicker::Scope::all});
        REQUIRE(std::ranges::is_permutation(picks, legal));
        if (legal.contains(tt_move)) CHECK(picks.front() == tt_move);
        std::erase(picks, tt_move);
        const auto is_noisy = [&](Move move) { return position.is_noisy(move); };
        for (const Move move : std::span{std::ranges::find_if_not(picks, is_noisy), picks.end()}) {
            if (is_noisy(move)) CHECK((move.is_promotion() || play_out_exchange(position, move).value < 0));
        }
    }
}

TEST_CASE("the move picker orders by victim and history, and can leave out the quiet moves") {
    const auto history = std::make_unique<MoveHistory>();
    Stack stack{Game{notation::parse_fen("4k3/8/1p6/p1r1n3/3P4/8/8/R6K w")}, 0};
    Node& node = stack.top();
    const auto move = [&](const char* text) { return notation::find_uci_move(node.position, text); };
    history->update_quiet(node, move("h1g2"), 2000);
    history->update_quiet(node, move("a1a2"), 1000);
    history->update_quiet(node, move("a1a3"), -1000);

    const std::vector<Move> picks = all_picks({node, *history, Move{}, MovePicker::Scope::all});
    CHECK(std::vector(picks.begin(), picks.begin() + 4) ==
          std::vector{move("d4c5"), move("d4e5"), move("h1g2"), move("a1a2")});
    CHECK(std::ranges::find(picks, move("a1a3")) > std::ranges::find(picks, move("a1b1")));
    CHECK(picks.back() == move("a1a5"));

    const std::vector captures{move("d4c5"), move("d4e5"), move("a1a5")};
    CHECK(all_picks({node, *history, move("h1g2"), MovePicker::Scope::noisy}) == captures);
    MovePicker skipping{node, *history, Move{}, MovePicker::Scope::all};
    skipping.skip_quiets();
    CHECK(all_picks(skipping) == captures);
}

TEST_CASE("the move picker tries a bad capture before the quiet moves that have always failed") {
    const auto history = std::make_unique<MoveHistory>();
    Stack stack{Game{notation::parse_fen("4k3/8/1p6/p7/8/8/8/R6K w")}, 0};
    const auto move = [&](const char* text) { return notation::find_uci_move(stack.top().position, text); };
    history->update_quiet(stack.top(), move("h1g1"), -30'000);
    history->update_quiet(stack.top(), move("h1h2"), -7'000);
    const std::vector<Move> picks = all_picks({stack.top(), *history, Move{}, MovePicker::Scope::all});
    CHECK(std::vector(picks.end() - 2, picks.end()) == std::vector{move("a1a5"), move("h1g1")});
}

TEST_CASE("the move picker tries safe checks first among the quiet moves") {
    const auto history = std::make_unique<MoveHistory>();
    Stack stack{Game{notation::parse_fen("4k3/8/8/2p5/3P4/8/8/R6K w")}, 0};
    const auto move = [&](const char* text) { return notation::find_uci_move(stack.top().position, text); };
    const std::vector<Move> picks = all_picks({stack.top(), *history, Move{}, MovePicker::Scope::all});
    CHECK(
        std::ranges::is_permutation(std::span{picks}.subspan(1, 2), std::vector{move("a1a8"), move("a1e1")}));
}

TEST_CASE("the move queue agrees with a sort") {
    const MoveList moves = legal_moves(notation::parse_fen("R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w"));
    const auto priority = [](Move move) { return move.to().index() * 1000 - 32000; };
    for (const std::size_t size : {1, 4, 5, 16, 17, 218}) {
        MoveList some = moves;
        some.extend_to(some.begin() + size);
        MoveQueue queue;
        queue.fill(some, priority);
        std::ranges::sort(some, std::greater{}, [&](Move move) {
            return std::pair{priority(move), move.bits()};
        });
        for (const Move move : some) CHECK(queue.take() == move);
        CHECK(queue.empty());
    }
}

}  // namespace
}  // namespace ivory::search::baseline
