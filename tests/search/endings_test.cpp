#include <doctest/doctest.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <functional>
#include <string>
#include <string_view>
#include <utility>

#include "chess/rules.hpp"
#include "eval/kbnk_table.hpp"
#include "notation/fen.hpp"
#include "search/node.hpp"
#include "search/searcher.hpp"
#include "support/games.hpp"

namespace ivory::search {
namespace {

Game ending_from(std::string_view fen) { return Game{notation::parse_fen(fen)}; }

Limits within_nodes(std::uint64_t nodes) {
    Limits limits;
    limits.nodes = nodes;
    return limits;
}

TEST_CASE("bishop and knight are not solved on a nearly empty clock, but a solution is kept for one") {
    const Game game = ending_from("8/8/8/4k3/8/8/8/KBN5 w");
    Limits hurried = within_nodes(1000);
    hurried.time_left = Milliseconds{50};
    Searcher searcher{best_tier()};
    CHECK_FALSE(searcher.search(game, hurried).best().score.is_mate());
    CHECK(searcher.search(game, within_nodes(1000)).best().score.is_mate());
    CHECK(searcher.search(game, hurried).best().score.is_mate());
}

TEST_CASE(
    "bishop and knight mate by the shortest way and say so, however brief the search or many its lines") {
    const eval::KbnkTable table;
    Searcher searcher{best_tier()};
    Limits limits = within_nodes(200);
    for (const char* fen : {"7k/8/8/8/8/8/8/KBN5 w", "n7/8/7k/8/8/8/3b1K2/8 b"}) {
        for (const int lines : {1, 3}) {
            limits.multipv = lines;
            Game game = ending_from(fen);
            for (int left = table.plies_to_mate(game.position()).value(); left > 0; --left) {
                const Report report = searcher.search(game, limits);
                REQUIRE(report.best().score ==
                        (left % 2 == 1 ? Score::mate_in(left) : Score::mated_in(left)));
                CHECK(report.best().bound == Bound::exact);
                CHECK(std::ssize(report.best().moves) == left);
                CHECK(std::ranges::is_sorted(report.lines, std::greater{}, &Line::score));
                game.play(report.best_move());
            }
            CHECK(game.ending() == Ending::checkmate);
        }
    }
}

TEST_CASE("a known win that the counter has no room for is near zero, whatever the TT holds") {
    Searcher searcher{best_tier()};
    Limits limits = within_nodes(100'000);
    for (const bool solves : {false, true}) {
        limits.solves_kbnk = solves;
        for (const auto& [men, counter] : {std::pair{"8/8/8/4k3/8/8/8/KBN5", "70"},
                                           {"8/8/8/4k3/8/8/8/KR6", "84"},
                                           {"8/8/2k5/8/2r5/8/5Q2/6K1", "84"}}) {
            const std::string fen = std::string{men} + " w - - ";
            CAPTURE(fen);
            CHECK(searcher.search(ending_from(fen + "0 100"), limits).best().score > Score{200});
            CHECK(
                std::abs(searcher.search(ending_from(fen + counter + " 100"), limits).best().score.value()) <
                50);
        }
    }
}

TEST_CASE("a mate from the TT does not count if it comes too late") {
    Searcher searcher{best_tier()};
    const auto score_at = [&](const std::string& counter, std::uint64_t nodes) {
        const Game game = ending_from("7k/8/8/8/2K5/8/8/R7 w - - " + counter + " 100");
        return searcher.search(game, within_nodes(nodes)).best().score;
    };
    // The mate takes 11 plies, and the two counters are near enough to share entries.
    for (std::uint64_t nodes = 50'000; !score_at("89", nodes).is_mate(); nodes *= 2)
        REQUIRE(nodes < 10'000'000);
    CHECK_FALSE(score_at("90", 100'000).is_mate());
}

TEST_CASE("a desperado rook and a locked board read as nearly level") {
    Searcher searcher{best_tier()};
    const auto lead_in = [&](std::string_view fen) {
        return std::abs(searcher.search(ending_from(fen), within_nodes(500'000)).best().score.value());
    };
    CHECK(lead_in("k7/P5R1/5K2/7r/8/6P1/8/8 b") < 50);
    CHECK(lead_in("4k3/8/8/1p1p1p1p/pPpPpPpP/P1P1P1P1/8/R3K3 w") < 100);
}

TEST_CASE("the TT's key tells a long shuffle from a fresh position, and can be foreseen") {
    const auto at = [](const char* counter) {
        return notation::parse_fen(std::string{"4k3/8/8/n7/8/8/7P/R3K3 w - - "} + counter + " 60");
    };
    CHECK(tt_key(at("0")) == tt_key(at("10")));
    CHECK(tt_key(at("0")) != tt_key(at("20")));
    CHECK(tt_key(at("20")) != tt_key(at("40")));
    for (const char* counter : {"0", "15", "23"}) {
        for (const Move move : legal_moves(at(counter)))
            CHECK(likely_tt_key_after(at(counter), move) == tt_key(at(counter).after(move)));
    }
}

TEST_CASE("near the fifty-move limit, the move also holds if play goes on") {
    Searcher searcher{best_tier()};
    for (const char* men :
         {"8/8/8/1k6/8/2R2K2/r7/8 w", "8/8/8/1k6/8/2R2K2/r7/8 b", "8/5k2/8/3r4/8/8/2R5/5K2 w"}) {
        for (const char* counter : {"96", "98", "99", "100"}) {
            const std::string fen = std::string{men} + " - - " + counter + " 120";
            CAPTURE(fen);
            searcher.clear();
            const Report report = searcher.search(ending_from(fen), within_nodes(20'000));
            CHECK(report.best().score == Score::draw());
            CHECK(report.nodes <= 20'000);
            const Game played_on{notation::parse_fen(men).after(report.best_move())};
            CHECK(searcher.search(played_on, within_nodes(20'000)).best().score < Score{100});
        }
    }
}

}  // namespace
}  // namespace ivory::search
