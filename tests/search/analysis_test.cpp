// What analysts and bots ask of a search, beyond its move.

#include <doctest/doctest.h>

#include <algorithm>
#include <chrono>
#include <functional>
#include <set>
#include <vector>

#include "notation/fen.hpp"
#include "search/searcher.hpp"
#include "support/games.hpp"

namespace ivory::search {
namespace {

Limits depth_limit(int depth) {
    Limits limits;
    limits.depth = depth;
    return limits;
}

TEST_CASE("a long search tells of each root move and line, and searches the same tree") {
    const Game game = testing::game_of("e2e4 c7c5 g1f3 d7d6 d2d4 c5d4");
    Limits limits = depth_limit(10);
    limits.multipv = 3;
    std::vector<Report> reports;
    std::vector<CurrentMove> moves;
    DetailListener details{.after = std::chrono::hours{1},
                           .on_lines = [&](const Report& report) { reports.push_back(report); },
                           .on_move = [&](const CurrentMove& move) { moves.push_back(move); }};
    const std::uint64_t nodes = Searcher{best_tier()}.search(game, limits, {}, {}, details).nodes;
    CHECK((reports.empty() && moves.empty()));

    details.after = {};
    CHECK(Searcher{best_tier()}.search(game, limits, {}, {}, details).nodes == nodes);
    const auto count = static_cast<int>(root_moves(game.position(), limits).size());
    CHECK((moves.front().number == 1 && moves.front().depth == 1));
    CHECK((moves.back().number == count && moves.back().depth == 10));
    CHECK(reports.size() >= 20);
    for (const Report& report : reports) {
        REQUIRE(report.lines.size() == 3);
        CHECK(std::ranges::is_sorted(report.lines, std::greater{}, &Line::score));
    }
    CHECK(std::ranges::any_of(reports, [](const Report& report) {
        return report.lines[0].depth == 10 && report.lines[2].depth < 10;
    }));
}

TEST_CASE("a long search tells of each fail-high and fail-low") {
    std::set<Bound> bounds;
    const DetailListener details{
        .after = {},
        .on_lines = [&](const Report& report) { bounds.insert(report.best().bound); },
        .on_move = {}};
    // Each side in turn learns of a mate, which no window around an earlier value holds.
    const Position position = notation::parse_fen("8/8/8/8/8/2k5/7R/K5R1 w");
    for (const std::string_view moves : {"", "g1g4"})
        Searcher{best_tier()}.search(testing::game_of(moves, position), depth_limit(14), {}, {}, details);
    CHECK(bounds == std::set{Bound::lower, Bound::upper});
}

TEST_CASE("a last line that loses the queen does not hold up the others") {
    const Game game{
        notation::parse_fen("rn2kb1r/pp3ppp/2p1pn2/3p3b/8/1P1P1NPP/PBPqPPB1/RN2K2R w KQkq - 0 9")};
    Limits limits = depth_limit(15);
    limits.multipv = 3;
    const std::uint64_t nodes = Searcher{best_tier()}.search(game, limits).nodes;
    limits.multipv = 4;
    const Report report = Searcher{best_tier()}.search(game, limits);
    CHECK(report.lines.back().score < Score{-700});
    CHECK(report.nodes < 10 * nodes);
}

TEST_CASE("a forced move on a clock gets a brief search") {
    Limits limits;
    limits.time_left = std::chrono::hours{10};
    const Report report =
        Searcher{best_tier()}.search(Game{notation::parse_fen("r4rQk/6pp/7N/8/8/8/6PP/6K1 b")}, limits);
    CHECK(report.best().score == Score::mated_in(2));
    CHECK(report.nodes < 10'000);
}

TEST_CASE("contempt is what each draw by rule costs the side at the root") {
    Searcher searcher{best_tier()};
    Limits limits = depth_limit(8);
    const auto check_draw = [&](const char* fen, std::string_view moves = "") {
        CAPTURE(fen);
        // One searcher has them all, since the TT must not carry one contempt into the next.
        for (const int contempt : {30, 0, -30}) {
            limits.contempt = Score{contempt};
            const Game game = testing::game_of(moves, notation::parse_fen(fen));
            CHECK(searcher.search(game, limits).best().score == Score{-contempt});
        }
    };
    check_draw("7k/8/8/8/8/8/8/KB6 w");
    check_draw("7k/8/8/8/8/8/8/KB6 b");
    check_draw("8/8/4k3/8/8/8/8/KQ6 w - - 96 80");
    check_draw("6k1/8/8/8/8/8/8/KQ6 w", "b1b2 g8f8 b2b1 f8g8 b1b2 g8f8 b2b1");
}

TEST_CASE("contempt declines a repetition in an even position") {
    const Game game = testing::game_of("g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1");
    Limits limits = depth_limit(6);
    const auto repeats = [&](int contempt) {
        limits.contempt = Score{contempt};
        return Searcher{best_tier()}.search(game, limits).best_move() == game.moves()[3];
    };
    CHECK(repeats(-300));
    CHECK_FALSE(repeats(300));
}

TEST_CASE("a repeatable search depends neither on earlier ones nor on threads") {
    Limits limits = depth_limit(8);
    const std::uint64_t nodes = Searcher{best_tier()}.search(Game{}, limits).nodes;
    Searcher searcher{best_tier()};
    searcher.set_threads(3);
    searcher.search(Game{}, limits);
    limits.is_repeatable = true;
    CHECK(searcher.search(Game{}, limits).nodes == nodes);
    CHECK(searcher.search(Game{}, limits).nodes == nodes);
}

}  // namespace
}  // namespace ivory::search
