#include "drill/gather.hpp"

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <string>
#include <string_view>
#include <vector>

#include "notation/san.hpp"
#include "notation/words.hpp"
#include "platform/error.hpp"
#include "support/files.hpp"

namespace ivory::drill {
namespace {

using Texts = std::vector<std::string>;

struct Files {
    Gathered from(const std::string& name, std::string_view text, std::string_view words) {
        testing::write_file(folder / name, text);
        Request request{
            {formats::Collection{folder / name}, [](auto&) { return std::vector<Colour>{}; }, &openings}};
        request.words = notation::split_quoted(words);
        return gather(request, deck, searcher);
    }
    Texts solutions(const std::string& name, std::string_view text, std::string_view words = "") {
        Texts texts;
        for (const Problem& problem : from(name, text, words).problems)
            texts.push_back(notation::to_san_line(problem.lead_in.position(), problem.solution));
        return texts;
    }

    testing::ScratchFolder folder;
    formats::OpeningNames openings;
    Deck deck{folder / "drill.pgn", parse_date("2028.01.01").value()};
    search::Searcher searcher{best_tier()};
};

constexpr std::string_view puzzles = R"(PuzzleId,FEN,Moves,Rating,Themes
a,6k1/5ppp/8/8/8/8/5PPP/R5K1 b - - 0 1,g8h8 a1a8,900,backRankMate mate
b,6k1/5ppp/8/8/8/8/5PPP/1R4K1 b - - 0 1,g8h8 b1b8,1650,backRankMate mate
c,r3k3/7p/8/3N4/8/8/8/4K3 b - - 0 1,h7h6 d5c7 e8d7 c7a8,1600,fork short
d,r3k3/7p/8/3N4/8/8/8/4K3 b - - 0 1,h7h1,1600,fork
)";

TEST_CASE_FIXTURE(Files, "puzzles are chosen by theme, and the nearest in rating come first") {
    CHECK(solutions("a.CSV", puzzles, "MATE 1600") == Texts{"2. Rb8#", "2. Ra8#"});
    CHECK(solutions("a.csv", puzzles, "800 mate") == Texts{"2. Ra8#", "2. Rb8#"});
    CHECK(solutions("a.csv", puzzles, "fork") == Texts{"2. Nc7+ Kd7 3. Nxa8"});
    CHECK(from("a.csv", puzzles, "fork").damage.at(0).find("a.csv:5: ") != std::string::npos);
    CHECK_THROWS_WITH_AS(from("a.csv", puzzles, "frok"), "a.csv has nothing to drill for 'frok'", Error);
}

TEST_CASE_FIXTURE(Files, "a puzzle that is not due is passed over") {
    deck.record(from("a.csv", puzzles, "fork").problems.at(0), true);
    CHECK(from("a.csv", puzzles, "fork").not_due == 1);
    CHECK(from("a.csv", puzzles, "").problems.size() == 2);
}

TEST_CASE_FIXTURE(Files,
                  "a repertoire's side shows in its shape, and each line starts where it branches off") {
    constexpr std::string_view white = "1. e4 e5 (1... c5 2. c3 d5 3. exd5) (1... e6 2. d4 d5) 2. Nf3 *";
    CHECK(solutions("a.pgn", white).size() == 3);
    CHECK(solutions("a.pgn", white).at(0) == "1. e4 e5 2. Nf3");
    CHECK(solutions("a.pgn", white, "black").at(0) == "1... e5");
    CHECK(solutions("a.pgn", "1. e4 (1. d4 Nf6 2. c4 g6) 1... c6 *") ==
          Texts{"1... c6", "1... Nf6 2. c4 g6"});
    CHECK(solutions("a.pgn", "[Orientation \"black\"] 1. e4 c6 2. d4 *") == Texts{"1... c6"});
}

TEST_CASE_FIXTURE(Files, "mistakes are chosen by player and theme, whether or not the games have a review") {
    constexpr std::string_view game =
        "[White \"Ann Lee\"][Black \"Bo\"] 1. e4 e5 2. Qh5 Nc6 3. Qxe5+ Nxe5 0-1";
    const Gathered gathered = from("a.pgn", game, "ann hangingpiece");
    REQUIRE(gathered.problems.size() == 1);
    CHECK(notation::to_san(gathered.problems[0].lead_in.position(), gathered.problems[0].mistake) == "Qxe5+");
    CHECK(gathered.problems[0].source == "Ann Lee - Bo");
    CHECK_THROWS_AS(from("a.pgn", game, "ann skewer"), Error);
    CHECK_THROWS_AS(from("a.pgn", game, "bo"), Error);
}

TEST_CASE_FIXTURE(Files, "another program's review gets its themes, even if the opponent missed the blow") {
    constexpr std::string_view game =
        "1. e4 {[%eval 0.2]} e5 {[%eval 0.2]} 2. Qh5 {[%eval 0]} Nf6 {[%eval 0.5]} 3. a3?? {[%eval -9]} a6?? "
        "{[%eval 1]} 1-0";
    CHECK(solutions("a.pgn", game, "white hangingPiece") == Texts{"3. Qxe5+"});
}

TEST_CASE_FIXTURE(Files, "lost positions and moves that almost nobody finds are left out") {
    const auto reviewed = [](std::string_view before, std::string_view better) {
        return fmt::format("1. e4 {{[%eval 0.2]}} e5 {{[%eval {}]}} 2. f3?? {{[%eval -9]}} (2. {}) 0-1",
                           before, better);
    };
    CHECK(solutions("a.pgn", reviewed("0.2", "Nf3")) == Texts{"2. Nf3"});
    CHECK_THROWS_AS(from("a.pgn", reviewed("-4", "Nf3"), ""), Error);
    CHECK_THROWS_AS(from("a.pgn", reviewed("0.2", "Na3"), ""), Error);
}

}  // namespace
}  // namespace ivory::drill
