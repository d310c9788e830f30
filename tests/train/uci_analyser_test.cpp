#include <doctest/doctest.h>

#include "notation/uci_move.hpp"
#include "support/files.hpp"
#include "train/data/analyser.hpp"
#include "train/data/record.hpp"

namespace ivory::train {
namespace {

/// What a teacher makes of the start, twice, if it runs the shell commands `on_go` for each search.
std::vector<Analysis> scripted_analyses(const std::string& on_go) {
    const testing::ScratchFolder folder;
    testing::write_file(folder / "teacher",
                        "#!/bin/sh\nwhile read -r word rest; do case $word in\n"
                        "uci) echo uciok;; isready) echo readyok;; go) " +
                            on_go + ";; esac; done\n");
    std::filesystem::permissions(folder / "teacher", std::filesystem::perms::owner_all);
    const Game game;
    const AnalyserSettings settings{
        .program = (folder / "teacher").string(), .network = {}, .depth = 2, .lines = 2, .batch = 2};
    return make_uci_analyser(settings)->analyse(std::array{&game, &game});
}

TEST_CASE("a UCI teacher's analysis is its last exact lines, as far as they are legal") {
    const std::vector<Analysis> analyses = scripted_analyses(R"(
        echo 'info depth 1 score cp 5 pv d2d4'
        echo 'info depth 2 multipv 1 score cp 31 nodes 9 pv e2e4 e7e5 e4e5'
        echo 'info depth 2 multipv 2 score mate -2 pv f2f3'
        echo 'info depth 2 multipv 3 score cp 0 pv a2a3'
        echo 'info depth 3 multipv 1 score cp 99 lowerbound pv c2c4'
        echo 'info string the score cp 7 pv b2b3'
        echo 'bestmove e2e4')");
    REQUIRE(analyses.size() == 2);
    const Analysis& analysis = analyses[1];
    REQUIRE(analysis.size() == 2);
    CHECK(analysis[0].centipawns == 31);
    CHECK(analysis[0].moves.size() == 2);
    CHECK(notation::to_uci(analysis[0].moves[0]) == "e2e4");
    CHECK(analysis[1].centipawns == -Record::largest_score);
}

TEST_CASE("a UCI teacher without a line is taken at its best move") {
    const std::vector<Analysis> analyses = scripted_analyses("echo info score cp -8; echo bestmove g1f3");
    CHECK(notation::to_uci(analyses.at(0).at(0).moves.at(0)) == "g1f3");
}

TEST_CASE("a failing UCI teacher is reported") {
    CHECK_THROWS_WITH(scripted_analyses("exit"), doctest::Contains("ended before it answered 'go'"));
    CHECK_THROWS_WITH(scripted_analyses("echo bestmove e2e4"), doctest::Contains("gave no score"));
    CHECK_THROWS_WITH(scripted_analyses("echo info score cp 1; echo bestmove e2e5"),
                      doctest::Contains("e2e5"));
}

}  // namespace
}  // namespace ivory::train
