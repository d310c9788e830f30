#include <doctest/doctest.h>

#include <algorithm>
#include <map>

#include "chess/rules.hpp"
#include "player/asking.hpp"
#include "player/levels.hpp"
#include "support/games.hpp"

namespace ivory::testing {
namespace {

bool mates(const Position& position, Move move) {
    const Position after = position.after(move);
    return in_check(after) && legal_moves(after).empty();
}

bool has_mate_in_one(const Position& position) {
    return std::ranges::any_of(legal_moves(position), [&](Move move) { return mates(position, move); });
}

TEST_CASE("level 1 plays every legal move about equally often") {
    Asker asker{1};
    std::map<std::uint16_t, int> counts;
    for (int attempt = 0; attempt < 1000; ++attempt) ++counts[asker.ask(Game{}).move.bits()];
    CHECK(counts.size() == 20);
    for (const auto& count : counts) {
        CHECK(count.second > 25);
        CHECK(count.second < 80);
    }
}

TEST_CASE("level 2 prefers a capture that checks, then a capture, then a check") {
    Asker asker{2};
    CHECK(asker.repertoire("n3k3/8/8/8/8/8/8/R1b3K1 w") == MoveNames{"a1a8"});
    CHECK(asker.repertoire("4k3/n7/8/8/8/8/8/Rb4K1 w") == MoveNames{"a1a7", "a1b1"});
    CHECK(asker.repertoire("4k3/8/8/8/8/8/8/R5K1 w") == MoveNames{"a1a8", "a1e1"});
    CHECK(asker.repertoire("4k3/8/8/8/8/8/P7/K7 w") == MoveNames{"a2a3", "a2a4", "a1b1", "a1b2"});
    CHECK(asker.repertoire("4k3/8/8/pP6/8/8/8/1R4K1 w - a6") == MoveNames{"b5a6"});
}

TEST_CASE("level 3 leaves the fewest men open to capture") {
    Asker asker{3};
    SUBCASE("an attacked man is moved to safety or defended") {
        CHECK(asker.repertoire("k1r5/8/8/8/8/8/2P5/K7 w") == MoveNames{"a1b1", "a1b2"});
    }
    SUBCASE("a defender does not help against a cheaper man") {
        CHECK(asker.repertoire("k7/8/8/8/8/6p1/8/6KN w") == MoveNames{"h1g3"});
        CHECK(asker.repertoire("k7/8/8/8/1p6/2N5/1K6/8 w", 80) ==
              MoveNames{"c3a2", "c3a4", "c3b1", "c3b5", "c3d1", "c3d5", "c3e2", "c3e4"});
    }
    SUBCASE("a defended man may stand next to the king, or face its equal") {
        CHECK_FALSE(asker.repertoire("k7/8/1P6/P7/8/8/8/7K w").contains("b6b7"));
        CHECK(asker.repertoire("k7/8/PP6/8/8/8/8/7K w") == MoveNames{"b6b7"});
        CHECK(asker.repertoire("7k/8/4b3/8/8/1p6/2P5/N6K w") == MoveNames{"a1b3", "c2b3"});
    }
    SUBCASE("safety comes before a capture") {
        CHECK_FALSE(asker.repertoire("k7/8/2p5/3p4/8/8/8/3R3K w").contains("d1d5"));
    }
    SUBCASE("a pinned attacker counts") {
        CHECK_FALSE(asker.repertoire("4k3/8/4n3/2p5/8/8/8/2R1R2K w").contains("c1c5"));
    }
}

TEST_CASE("level 4 takes the most valuable safe capture") {
    Asker asker{4};
    CHECK(asker.repertoire("6k1/6pp/1r6/3N4/5b2/8/5PPP/5K2 w", 5) == MoveNames{"d5b6"});
    // The rook is defended, and the queen is worth more.
    CHECK(asker.repertoire("6k1/2p3pp/3r4/8/n7/8/5PPP/3Q1K2 w", 5) == MoveNames{"d1a4"});
}

TEST_CASE("level 4 saves its most valuable threatened piece") {
    Asker asker{4};
    for (const std::string& move : asker.repertoire("7k/p5pp/1p6/2p5/1R1N4/8/5PPP/6K1 w", 10)) {
        CHECK(move.starts_with("b4"));
    }
}

TEST_CASE("level 4 does not put off a rescue with a check") {
    for (const std::string& move : Asker{4}.repertoire("6k1/p5pp/1p6/2p5/1R6/8/5PPP/3B2K1 w", 20)) {
        CHECK(move.starts_with("b4"));
    }
}

TEST_CASE("level 4 never misses a mate in one, or allows one that it can avoid") {
    Asker asker{4};
    Random random{7};
    int found = 0;
    int averted = 0;
    while (found < 15 || averted < 15) {
        const Game wandering = random_game(random, 80);
        for (const Position& position : wandering.positions()) {
            const MoveList moves = legal_moves(position);
            if (moves.empty()) continue;
            const auto is_safe = [&](Move move) { return !has_mate_in_one(position.after(move)); };
            if (has_mate_in_one(position)) {
                const player::Answer answer = asker.ask(Game{position});
                CHECK(mates(position, answer.move));
                CHECK(answer.report.best().score == Score::mate_in(1));
                ++found;
            } else if (averted < 15 && !is_safe(moves[0]) && std::ranges::any_of(moves, is_safe)) {
                CHECK(is_safe(asker.ask(Game{position}).move));
                ++averted;
            }
        }
    }
}

TEST_CASE("level 4 gives the whole line of a mate") {
    const search::Line line = Asker{4}.ask(game_at("k7/2K5/8/8/8/8/8/1R6 b")).report.best();
    CHECK(line.score == Score::mated_in(2));
    CHECK(line.moves.size() == 2);
}

TEST_CASE("level 4 varies its games") {
    Asker asker{4};
    std::set<Key> reached;
    for (int game = 0; game < 8; ++game) reached.insert(asker.play_on(Game{}, 4).position().key());
    CHECK(reached.size() == 8);
}

TEST_CASE("level 4 wins king and queen against king") {
    Asker asker{4};
    for (const std::string_view fen :
         {"8/8/8/4k3/8/8/8/KQ6 w", "7K/8/8/8/3k4/8/8/7Q w", "k7/8/2K5/8/8/8/8/6Q1 b", "q7/8/8/8/4K3/8/8/k7 w",
          "8/4K3/8/3k4/8/4Q3/8/8 w", "8/8/2k5/8/8/8/1q6/7K b"}) {
        INFO(fen);
        CHECK(asker.play_on(game_at(fen), 200).ending() == Ending::checkmate);
    }
}

TEST_CASE("level 4 answers a board full of queens when it is out of time") {
    const Game game = game_at("kb1qqqqq/pp1qqqqq/8/8/8/8/QQQQQ1PP/QQQQQ1BK w");
    search::Limits limits;
    limits.time_left = search::Milliseconds{0};
    const player::Answer answer = Asker{4}.ask(game, limits);
    CHECK(is_legal(game.position(), answer.move));
    CHECK(answer.report.nodes < 4000);
}

TEST_CASE("level 4 obeys a stop in a position full of captures") {
    const search::Limits limits;
    search::Signals signals;
    signals.stop = true;
    Random random{1};
    const auto report_on = [&](const char* fen) {
        return player::look_ahead({game_at(fen), limits, signals, random});
    };
    CHECK(report_on("qqqqkqqq/qqqqqqqq/8/8/8/8/QQQQQQQQ/QQQQKQQQ w").nodes < 4000);
    CHECK(report_on("k7/pp6/8/8/2qqqq2/8/2QQQQPP/2QQQ1RK w").nodes < 6000);
}

TEST_CASE("a seed repeats a game, and only a new seed restarts the stream") {
    const auto key_after_game = [](Asker& asker) { return asker.play_on(Game{}, 12).position().key(); };
    Asker asker{1, 5};
    Asker twin{1, 5};
    const Key first = key_after_game(asker);
    CHECK(key_after_game(twin) == first);

    asker.player.set_seed(5);
    const Key second = key_after_game(asker);
    CHECK(second != first);
    CHECK(key_after_game(twin) == second);

    asker.player.set_seed(6);
    asker.player.set_seed(5);
    CHECK(key_after_game(asker) == first);

    Asker fresh{1, 0};
    Asker other{1, 0};
    CHECK(key_after_game(fresh) != key_after_game(other));
}

}  // namespace
}  // namespace ivory::testing
