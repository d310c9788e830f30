#include <doctest/doctest.h>

#include "notation/uci_move.hpp"
#include "search/correction_history.hpp"
#include "stack.hpp"
#include "support/games.hpp"

namespace ivory::search::baseline {
namespace {

TEST_CASE("a history entry follows the gravity formula, and stays within its limit") {
    constexpr int limit = 16384;
    HistoryEntry<limit> entry{};
    double expected = 0;
    Random random{2};
    for (int step = 0; step < 3000; ++step) {
        const int bonus = static_cast<int>(500 + random.below(1500)) * (step / 500 % 2 == 0 ? 1 : -1);
        entry.update(bonus);
        expected += bonus - expected * std::abs(bonus) / limit;
        REQUIRE(std::abs(entry.value()) <= limit);
        REQUIRE(std::abs(entry.value() - expected) < 35);
    }
}

TEST_CASE("a quiet move's bonus goes to that move, and in full only after the same moves") {
    const auto fresh = std::make_unique<MoveHistory>();
    const auto history = std::make_unique<MoveHistory>();
    const auto rise = [&](const Node& node, Move move) {
        const PieceTo piece_to = piece_to_of(node.position, move);
        return MoveHistory::Ordering{*history, node}.score(move, piece_to) -
               MoveHistory::Ordering{*fresh, node}.score(move, piece_to);
    };
    Stack stack{testing::game_of("e2e4 e7e5 b1c3 b8c6"), 0};
    const Move move = notation::find_uci_move(stack.top().position, "g1f3");
    history->update_quiet(stack.top(), move, 100);
    for (const Move each : legal_moves(stack.top().position))
        CHECK((rise(stack.top(), each) > 0) == (each == move));
    Stack unrelated{testing::game_of("d2d4 d7d5"), 0};
    CHECK(rise(unrelated.top(), move) > 0);
    CHECK(rise(unrelated.top(), move) < rise(stack.top(), move));

    // Each table's blank value, plus its share of the bonus with gravity.
    const MoveHistory::QuietScores scores = history->quiet_scores(stack.top(), move);
    CHECK(scores.main == 100);
    CHECK(scores.continuations == 2 * -586 + 149 + 56);
    CHECK(scores.pawns == -1338 + 124);
    CHECK(history->quiet_scores(unrelated.top(), move).main == 100);
    CHECK(history->quiet_scores(unrelated.top(), move).continuations == 2 * -586);
}

TEST_CASE("ageing shrinks the main history, and leaves the continuations alone") {
    const auto history = std::make_unique<MoveHistory>();
    Stack stack{testing::game_of("e2e4 e7e5"), 0};
    const Move move = notation::find_uci_move(stack.top().position, "g1f3");
    history->update_quiet(stack.top(), move, 1000);
    const MoveHistory::QuietScores young = history->quiet_scores(stack.top(), move);
    history->age();
    const MoveHistory::QuietScores old = history->quiet_scores(stack.top(), move);
    CHECK((old.main > 0 && old.main < young.main));
    CHECK(old.continuations == young.continuations);
}

TEST_CASE("capture history tells victims apart") {
    const auto history = std::make_unique<MoveHistory>();
    Stack pawn{testing::game_of("e2e4 d7d5"), 0};
    Stack knight{testing::game_of("e2e4 g8f6 a2a3 f6d5"), 0};
    const Move capture = notation::find_uci_move(pawn.top().position, "e4d5");
    const int before = history->noisy_score(pawn.top(), capture);
    history->update_noisy(pawn.top(), capture, 300);
    CHECK(history->noisy_score(pawn.top(), capture) == before + 320);  // Gravity adds to it below zero.
    CHECK(history->noisy_score(knight.top(), capture) == before);
}

TEST_CASE("correction history learns a steady error, for the same mover and in part for the same pawns") {
    const auto corrections = std::make_unique<CorrectionHistory>();
    Stack stack{testing::game_of("e2e4 e7e5"), 0};
    for (int round = 0; round < 200; ++round)
        corrections->update(stack.top(), 2 * (80 - corrections->correction(stack.top())));
    CHECK(std::abs(corrections->correction(stack.top()) - 80) <= 3);

    Stack same_pawns{testing::game_of("e2e4 e7e5 g1f3 b8c6"), 0};
    CHECK(corrections->correction(same_pawns.top()) > 0);
    CHECK(corrections->correction(same_pawns.top()) < 40);
    Stack other_mover{testing::game_of("e2e4 e7e5 g1f3"), 0};
    CHECK(corrections->correction(other_mover.top()) == 0);
}

}  // namespace
}  // namespace ivory::search::baseline
