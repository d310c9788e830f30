#include "search/searcher.hpp"

#include <doctest/doctest.h>

#include <set>

#include "chess/rules.hpp"
#include "notation/fen.hpp"
#include "platform/available_memory.hpp"
#include "platform/error.hpp"
#include "support/files.hpp"
#include "support/games.hpp"

namespace ivory::search {
namespace {

Game game_from(std::string_view fen, std::string_view moves = "") {
    return testing::game_of(moves, notation::parse_fen(fen));
}

Report search_to(int depth, const Game& game, Tier tier = best_tier()) {
    Limits limits;
    limits.depth = depth;
    return Searcher{tier}.search(game, limits);
}

std::string squares_of(Move move) { return move.from().name() + move.to().name(); }

TEST_CASE("a mate is found with its whole line, for either side") {
    Limits limits;
    limits.mate = 3;
    const Report winning = Searcher{best_tier()}.search(game_from("7k/8/8/4K3/8/8/8/1R6 w - -"), limits);
    CHECK(winning.best().score == Score::mate_in(5));
    CHECK(winning.best().bound == Bound::exact);
    CHECK(winning.best().moves.size() == 5);

    const Report losing = search_to(8, game_from("7k/8/6K1/8/8/8/8/1R6 b - -"));
    CHECK(losing.best().score == Score::mated_in(2));
    CHECK(losing.best().moves.size() == 2);
}

TEST_CASE("a quiet mate is not pruned when the game is already won") {
    CHECK(search_to(3, game_from("7k/R7/8/8/8/8/8/1R2K3 b - -")).best().score == Score::mated_in(2));
}

TEST_CASE("a mate that starts with a sacrifice is not pruned") {
    // The smothered mate: Qg8+ Rxg8 Nf7.
    CHECK(search_to(7, game_from("3r3k/pp4pp/7N/q7/2Q5/7P/1P3PPK/8 w - -")).best().score ==
          Score::mate_in(3));
}

TEST_CASE("a search for a mate that is not there ends") {
    Limits limits;
    limits.mate = 1;
    CHECK_FALSE(Searcher{best_tier()}
                    .search(game_from("4k3/4p3/8/8/8/8/4P3/4K3 w - -"), limits)
                    .best()
                    .score.is_mate());
}

TEST_CASE("mate beats the fifty-move rule, which beats material") {
    CHECK(search_to(4, game_from("7k/8/6K1/8/8/8/8/1R6 w - - 99 80")).best().score == Score::mate_in(1));
    CHECK(search_to(6, game_from("8/8/4k3/8/8/8/8/KQ6 w - - 99 80")).best().score == Score::draw());
}

TEST_CASE("a position of the game is a draw at its third time, not at its second") {
    const std::string fen = "6k1/8/8/8/8/8/8/KQ6 w - -";
    CHECK(search_to(5, game_from(fen, "b1b2 g8f8 b2b1")).best().score < Score{-500});
    const Report third = search_to(5, game_from(fen, "b1b2 g8f8 b2b1 f8g8 b1b2 g8f8 b2b1"));
    CHECK(third.best().score == Score::draw());
    CHECK(squares_of(third.best_move()) == "f8g8");
    CHECK(third.best().moves.size() == 1);
}

TEST_CASE("perpetual check saves a lost game") {
    CHECK(search_to(10, game_from("6k1/6p1/8/7Q/8/1q6/rr4PP/7K w - -")).best().score >= Score::draw());
}

TEST_CASE("with no legal move there is one empty line") {
    const Report mated = search_to(3, game_from("1R5k/8/6K1/8/8/8/8/8 b - -"));
    CHECK(mated.best().score == Score::mated_in(0));
    CHECK_FALSE(mated.best_move());
    CHECK(search_to(3, game_from("7k/5Q2/6K1/8/8/8/8/8 b - -")).best().score == Score::draw());
}

TEST_CASE("every tier searches the same tree") {
    const Game game = testing::game_of("e2e4 c7c5 g1f3 d7d6 d2d4 c5d4 f3d4 g8f6 b1c3 a7a6");
    const Report expected = search_to(9, game, Tier::baseline);
    for (const Tier tier : testing::runnable_tiers()) {
        const Report report = search_to(9, game, tier);
        CHECK(report.nodes == expected.nodes);
        CHECK(report.best().moves == expected.best().moves);
    }
}

TEST_CASE("a node limit is exact, and even none gives a legal move") {
    Searcher searcher{best_tier()};
    Limits limits;
    for (std::uint64_t nodes = 0; nodes < 12000; nodes += 1 + nodes / 12) {
        limits.nodes = nodes;
        const Report report = searcher.search(Game{}, limits);
        CHECK(report.nodes == nodes);
        CHECK(is_legal(Position{}, report.best_move()));
    }
}

TEST_CASE("several lines come best first, from the moves asked for, with threads too") {
    Searcher searcher{best_tier()};
    Limits limits;
    limits.depth = 6;
    limits.multipv = 5;
    const MoveList legal = legal_moves(Position{});
    limits.search_moves = {legal[0], legal[7], legal[12]};
    for (const int threads : {1, 3}) {
        searcher.set_threads(threads);
        const Report report = searcher.search(Game{}, limits);
        REQUIRE(report.lines.size() == 3);
        std::vector<Move> firsts;
        for (const Line& line : report.lines) firsts.push_back(line.moves.front());
        CHECK(std::ranges::is_permutation(firsts, limits.search_moves));
        CHECK(std::ranges::is_sorted(report.lines, std::greater{}, &Line::score));
    }
}

TEST_CASE("a search that is cut short anywhere still gives all its lines, best first") {
    const Game game = testing::game_of("e2e4 c7c5 g1f3 d7d6 d2d4 c5d4");
    Searcher searcher{best_tier()};
    Limits limits;
    limits.multipv = 4;
    for (std::uint64_t nodes = 0; nodes < 30'000; nodes += 1 + nodes / 8) {
        limits.nodes = nodes;
        const Report report = searcher.search(game, limits);
        CAPTURE(nodes);
        REQUIRE(report.lines.size() == 4);
        CHECK(std::ranges::is_sorted(report.lines, std::greater{}, &Line::score));
        std::set<std::uint16_t> firsts;
        for (const Line& line : report.lines) firsts.insert(line.moves.at(0).bits());
        CHECK(firsts.size() == 4);
        if (report.best().depth > 1) CHECK(report.lines.back().depth == report.best().depth);
    }
}

TEST_CASE("drawn endings read as drawn, and won ones as won") {
    Searcher searcher{best_tier()};
    Limits limits;
    limits.nodes = 30'000;
    const auto score = [&](const char* fen) {
        return searcher.search(game_from(fen), limits).best().score.value();
    };
    for (const char* fen : {"1k6/8/8/8/8/P1B5/8/K7 w", "7k/8/5b1p/7p/8/8/8/5K2 b", "k7/P7/2N5/8/8/8/8/K7 w",
                            "8/8/4k3/4b3/8/4K3/8/R7 w", "8/8/4k3/3n4/8/5K2/8/R7 w", "K7/8/8/4Q3/8/8/2pk4/8 w",
                            "K6R/8/8/8/8/2kp4/8/8 w"}) {
        CAPTURE(fen);
        CHECK(std::abs(score(fen)) <= 50);
    }
    for (const char* fen : {"1k6/8/8/8/8/P2B4/8/K7 w", "7k/8/8/P7/8/8/8/K1B5 w", "K7/8/8/6Q1/8/8/3pk3/8 w",
                            "7R/8/8/3k4/3p4/8/3K4/8 w"}) {
        CAPTURE(fen);
        CHECK(score(fen) > 200);
    }
}

TEST_CASE("a rook's mate is not lost again while it lies beyond the search's depth") {
    Limits attack;
    attack.nodes = 100'000;
    Limits defence;
    defence.nodes = 20'000;
    Searcher attacker{best_tier()};
    Searcher defender{best_tier()};
    Game game = game_from("2R5/8/8/4k3/8/8/7K/8 w");
    while (game.ending() == Ending::none) {
        const bool attacks = game.position().side_to_move() == Colour::white;
        game.play((attacks ? attacker.search(game, attack) : defender.search(game, defence)).best_move());
    }
    CHECK(game.ending() == Ending::checkmate);
    CHECK(game.moves().size() < 2 * 20);
}

TEST_CASE("a mate that an earlier search left in the TT keeps its line") {
    Searcher searcher{best_tier()};
    const Game game = testing::game_of("e2e4 e7e5 f1c4 b8c6 d1h5");
    const Game mated = testing::game_of("e2e4 e7e5 f1c4 b8c6 d1h5 g8f6 h5f7");
    Limits limits;
    limits.depth = 1;
    limits.search_moves = {mated.moves()[5]};
    for (int search = 0; search < 2; ++search) {
        const Line line = searcher.search(game, limits).best();
        CHECK(std::ranges::equal(line.moves, mated.moves().last(2)));
        CHECK(line.bound == Bound::exact);
    }
}

TEST_CASE("extensions do not stall the search where the defender's moves are all forced") {
    Limits limits;
    limits.depth = 16;
    limits.nodes = 1'500'000;
    CHECK(Searcher{best_tier()}.search(game_from("7k/7P/8/8/4B3/3B4/2B5/KB6 w"), limits).nodes < 1'500'000);
}

TEST_CASE("a hash that the machine cannot hold is refused, and the old one is kept") {
    const std::optional<std::uint64_t> available = available_memory();
    if (!available)
        return testing::report_skipped("too large a hash, because the free memory is unknown here");
    Searcher searcher{best_tier()};
    Limits limits;
    limits.depth = 8;
    searcher.search(Game{}, limits);
    const std::uint64_t with_kept_hash = searcher.search(Game{}, limits).nodes;
    searcher.clear();
    searcher.search(Game{}, limits);
    CHECK_THROWS_WITH_AS(searcher.resize_hash(2 * (*available >> 20) + 64),
                         doctest::Contains("MB are available"), Error);
    CHECK(searcher.search(Game{}, limits).nodes == with_kept_hash);
}

TEST_CASE("clearing makes a search repeat exactly") {
    Searcher searcher{best_tier()};
    Limits limits;
    limits.depth = 8;
    const std::uint64_t first = searcher.search(Game{}, limits).nodes;
    CHECK(searcher.search(Game{}, limits).nodes != first);
    searcher.clear();
    CHECK(searcher.search(Game{}, limits).nodes == first);
}

}  // namespace
}  // namespace ivory::search
