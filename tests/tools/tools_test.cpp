#include <doctest/doctest.h>

#include <initializer_list>
#include <set>
#include <string>
#include <vector>

#include "notation/fen.hpp"
#include "platform/error.hpp"
#include "support/files.hpp"
#include "support/games.hpp"
#include "tools/bench.hpp"
#include "tools/genfens.hpp"
#include "tools/perft.hpp"
#include "tools/test_suite.hpp"

namespace ivory::tools {
namespace {

using search::Searcher;

void print_nothing(std::string_view /*line*/) {}

void check_on_each_tier(const std::filesystem::path& file, std::uint64_t most_leaves) {
    const auto suite = formats::read_epd(file);
    for (const Tier tier : testing::runnable_tiers()) {
        INFO(file.string(), " on ", std::string{name_of(tier)});
        const PerftTally tally =
            check_perft_suite(Searcher{tier}, suite, {.leaves = most_leaves}, [](std::string_view line) {
                if (line.find("MISMATCH") != std::string_view::npos) FAIL_CHECK(std::string{line});
            });
        CHECK(tally.checked > 0);
        CHECK(tally.mismatches == 0);
    }
}

std::vector<std::string> openings(std::string_view order) {
    Searcher searcher{best_tier()};
    searcher.resize_hash(1);
    std::vector<std::string> fens;
    generate_openings(searcher, parse_genfens_options(order), {}, [&fens](std::string_view line) {
        constexpr std::string_view prefix = "info string genfens ";
        REQUIRE(line.starts_with(prefix));
        fens.emplace_back(line.substr(prefix.size()));
    });
    return fens;
}

SuiteResult score_of(std::initializer_list<std::string_view> lines) {
    std::vector<formats::EpdRecord> suite;
    for (const std::string_view line : lines) suite.push_back(formats::parse_epd(line));
    Searcher searcher{best_tier()};
    searcher.resize_hash(1);
    search::Limits limits;
    limits.depth = 14;
    return run_test_suite(searcher, suite, limits, print_nothing);
}

}  // namespace

TEST_CASE("our perft suite passes on each tier") {
    check_on_each_tier(testing::source_file("perft/suite.epd"), 100'000);
}

TEST_CASE("the public perft suites pass on each tier") {
    for (const auto* name : {"standard", "chess960", "tricky", "special-moves", "double-checks"}) {
        const auto file = testing::shared_data(std::string{"perft/"} + name + ".epd");
        if (file) check_on_each_tier(*file, 25'000);
    }
}

TEST_CASE("a wrong perft count is a mismatch, unless a cap skips it") {
    const std::vector suite{formats::parse_epd("4k3/8/8/8/8/8/8/4K3 w - - ;D1 5 ;D2 26")};
    const Searcher searcher{best_tier()};
    CHECK(check_perft_suite(searcher, suite, {}, print_nothing).mismatches == 1);
    for (const PerftCaps caps : {PerftCaps{.depth = 1}, PerftCaps{.leaves = 25}}) {
        const PerftTally tally = check_perft_suite(searcher, suite, caps, print_nothing);
        CHECK(tally.checked == 1);
        CHECK(tally.skipped == 1);
        CHECK(tally.mismatches == 0);
    }
}

TEST_CASE("bench counts the same nodes on each tier, and again after other work") {
    constexpr int depth = 4;
    Searcher used{best_tier()};
    bench(used, 2, {}, print_nothing);
    const std::uint64_t nodes = bench(used, depth, {}, print_nothing);
    CHECK(nodes > 0);
    for (const Tier tier : testing::runnable_tiers()) {
        INFO(std::string{name_of(tier)});
        Searcher searcher{tier};
        CHECK(bench(searcher, depth, {}, print_nothing) == nodes);
    }
}

TEST_CASE("openings are different, playable, and fixed by all 64 bits of the seed") {
    const auto fens = openings("5 seed 1 book None");
    CHECK(std::set(fens.begin(), fens.end()).size() == 5);
    for (const std::string& fen : fens) {
        const Game game{notation::parse_fen(fen)};
        CHECK(notation::to_fen(game.position()) == fen);
        CHECK(game.position().move_number() == 5);
        CHECK(game.ending() == Ending::none);
    }
    CHECK(openings("1 book None seed 1").front() == fens.front());
    CHECK(openings("1 seed 9223372036854775809").front() != fens.front());
    CHECK(notation::parse_fen(openings("1 seed 1 plies 0 chess960").front()).needs_chess960());
}

TEST_CASE("openings may start from a book") {
    const testing::ScratchFolder folder;
    testing::write_file(folder / "two  words.epd", "4k3/pppp4/8/8/8/8/PPPP4/4K3 w - -\n");
    const std::string book = " book " + (folder / "two  words.epd").string();
    CHECK(notation::parse_fen(openings("1" + book + " plies 2").front()).men() == 10);
    CHECK_THROWS_WITH_AS(openings("99 plies 0" + book), doctest::Contains("different openings"), Error);
}

TEST_CASE("a large book is sampled from end to end, and by the seed") {
    const testing::ScratchFolder folder;
    std::string lines;
    for (int number = 1; number <= 20'000; ++number)
        lines += "4k3/p7/8/8/8/8/P7/4K3 w - - 0 " + std::to_string(number) + '\n';
    testing::write_file(folder / "large.epd", lines);
    const auto sample = [&](std::string_view seed) {
        return parse_genfens_options("1 book " + (folder / "large.epd").string() + " seed " +
                                     std::string{seed})
            .book;
    };
    const std::vector<Position> book = sample("1");
    REQUIRE(book.size() == 4096);
    const auto late =
        std::ranges::count_if(book, [](const Position& position) { return position.move_number() > 15'000; });
    CHECK((late > 900 && late < 1150));
    CHECK((sample("2") != book));
}

TEST_CASE("a bad order for openings is refused") {
    for (const std::string order :
         {"", "many", "-1", "1 seed x", "1 seed", "1 book missing.epd", "1 sideways"}) {
        CAPTURE(order);
        CHECK_THROWS_AS(parse_genfens_options(order), Error);
    }
}

TEST_CASE("a test suite is marked by its moves, mates and points") {
    const std::string back_rank = "6k1/5ppp/8/8/8/8/8/R3K3 w - - ";
    CHECK(score_of({back_rank + "bm Ra8#;", back_rank + "am Ra7;", back_rank + "bm Ra7 Ra8;"}).solved == 3);
    CHECK(score_of({back_rank + "bm Ra7;", back_rank + "am Ra8;", back_rank + "bm #-1;"}).solved == 0);
    CHECK(score_of({back_rank + "dm 3;", "7k/R7/8/8/8/8/8/1R2K3 b - - bm #-1;"}).solved == 2);

    const SuiteResult too_long = score_of({"r5k1/5ppp/8/8/8/8/4R3/4R1K1 w - - bm #1;", back_rank});
    CHECK(too_long.problems == 1);
    CHECK(too_long.mates_seen == 1);
    CHECK(too_long.solved == 0);

    const SuiteResult points = score_of({back_rank + R"(c8 "10 3"; c9 "a1a7 a1a8";)"});
    CHECK(points.points == 3);
    CHECK(points.most_points == 10);
    CHECK(points.solved == 0);
    CHECK_THROWS_AS(score_of({back_rank}), Error);
}

}  // namespace ivory::tools
