#include "tools/annotate.hpp"

#include <doctest/doctest.h>

#include <sstream>
#include <utility>

#include "formats/game_file.hpp"
#include "platform/error.hpp"
#include "support/files.hpp"

namespace ivory::tools {
namespace {

struct Annotation {
    testing::ScratchFolder folder;
    AnnotateOptions options{{std::nullopt, std::nullopt, 2}};
    std::ostringstream out;
    std::ostringstream log;

    AnnotateTally of_file(const std::filesystem::path& file) {
        search::Searcher searcher{best_tier()};
        return annotate(searcher, file, options, out, log);
    }
    AnnotateTally of_text(const std::string& text) {
        testing::write_file(folder / "in.pgn", text);
        return of_file(folder / "in.pgn");
    }
    formats::GameTree output_game(int number) const {
        testing::write_file(folder / "out.pgn", out.str());
        return formats::load_game(folder / "out.pgn", number).tree;
    }

    formats::GameTree::Node output_node(int ply) const {
        const formats::GameTree game = output_game(1);
        return game[game.main_line_node(ply)];
    }
    bool logged(std::string_view text) const { return log.str().find(text) != std::string::npos; }
};

TEST_CASE_FIXTURE(Annotation, "a bad game is reported and passed through, between annotated ones") {
    const std::string bad = "[Event \"bad\"]\n1.  e4  Ke7 {\t\x1B} *\n";
    options.chart = folder / "chart.svg";
    const AnnotateTally tally = of_text(
        "[White \"A\x1B\"]\n1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 {oh} 4. Qxf7# 1-0\n" + bad + "[Event \"c\"] *");
    CHECK(tally.annotated == 2);
    CHECK(tally.passed_through == 1);
    CHECK(out.str().find(bad) != std::string::npos);
    CHECK(logged("Game 1: A? - Black, 1-0"));
    CHECK(logged("in.pgn:4: move 1... 'Ke7' cannot be played: the pawn on e7 is in the way"));
    CHECK(logged("Black: accuracy"));

    const formats::GameTree::Node blunder = output_node(6);
    CHECK(blunder.nags == std::vector{formats::Nag::blunder});
    REQUIRE(blunder.comments.size() == 3);
    CHECK(blunder.comments[0].starts_with("[%eval #1] [%ivory "));
    CHECK(blunder.comments[1] == "oh");
    CHECK(blunder.comments[2].starts_with("Blunder: allows mate in 1 (4. Qxf7#)."));
    CHECK(output_game(1).variations(blunder.parent).size() == 1);
    CHECK(output_game(3).tag("Event") == "c");
    CHECK(testing::read_file(folder / "chart.svg").find("Game 3: White - Black, *") != std::string::npos);
}

TEST_CASE_FIXTURE(Annotation, "a bad game's escape codes do not reach a terminal") {
    options.output_is_terminal = true;
    of_text("1. Ke2 {\x1B[2J} *");
    CHECK(out.str() == "1. Ke2 {?[2J} *\n\n");
}

TEST_CASE_FIXTURE(Annotation,
                  "with a player, the others' games are written unreviewed, and a summary follows") {
    const std::string games =
        "[White \"Ann\"]\n1. d4 *\n\n[Black \"Bo\"]\n1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0\n";
    options.player = "bo";
    CHECK(of_text(games).annotated == 1);
    CHECK(output_node(1).comments.empty());
    CHECK(logged("Games of Bo (1)"));
    CHECK(logged("Game 2 against ?: 3... Nf6??"));
    CHECK(logged("drill FILE bo mate"));
    options.player = "КАРПОВ";
    CHECK(of_text("[White \"Карпов, Анатолий\"] 1. e4 *").annotated == 1);
    options.player = "Cy";
    CHECK_THROWS_WITH(of_text(games), "no game has a player named 'Cy'");
}

TEST_CASE_FIXTURE(Annotation, "a chart replaces only a chart of Ivory's, unless forced") {
    options.chart = folder / "chart";
    for (const std::string other :
         {"1. d4 {<svg>} *", "<?xml version='1.0'?><chessgame/>", "<svg width=\"900\"><rect /></svg>"}) {
        testing::write_file(*options.chart, other);
        CHECK_THROWS_WITH(
            of_text("1. e4 *"),
            (options.chart->string() + " is not a chart of Ivory's; add --force to replace it").c_str());
        CHECK(testing::read_file(*options.chart) == other);
    }
    CHECK(out.str().empty());
    options.force = true;
    of_text("1. e4 *");
    options.force = false;
    of_text("[White \"Again\"] 1. e4 *");
    CHECK(testing::read_file(*options.chart).find("Again") != std::string::npos);
}

TEST_CASE_FIXTURE(Annotation, "a page replaces only a page of Ivory's, and a quiz leads with its questions") {
    const std::string game = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0";
    options.page = folder / "page.html";
    testing::write_file(*options.page, "<!DOCTYPE html>\n<html>Mine</html>");
    CHECK_THROWS_WITH(of_text(game), doctest::Contains("is not a page of Ivory's"));
    options.force = true;
    of_text(game);
    options.force = false;
    options.page_kind = review::PageKind::quiz;
    of_text(game);
    const std::string page = testing::read_file(*options.page);
    CHECK(page.find("Find a better move than Nf6.") < page.find("allows mate in 1"));
    options.chart = folder / "." / "page.html";
    CHECK_THROWS_WITH(of_text(game), "the page would replace the chart; give it a name of its own");
}

TEST_CASE_FIXTURE(Annotation, "a chart that cannot be written is found out before any search") {
    options.chart = folder / "absent" / "chart.svg";
    CHECK_THROWS_WITH(of_text("1. e4 *"), doctest::Contains("cannot write"));
    CHECK(log.str().empty());
}

TEST_CASE_FIXTURE(Annotation, "annotating again replaces the review, also where a command was wrapped") {
    const std::string game = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 {oh} 4. Qxf7# 1-0";
    of_text(game);
    const std::string once = std::exchange(out, {}).str();
    options.effort.depth = 1;
    of_text(game);
    std::string shallow = std::exchange(out, {}).str();
    shallow[shallow.find("[%eval ") + 6] = '\n';
    options.effort.depth = 2;
    of_text(shallow);
    CHECK(out.str() == once);
}

TEST_CASE_FIXTURE(Annotation, "annotate passes on the reader's warnings") {
    of_text("1. e4 *\nor 1... c5");
    CHECK(logged("in.pgn:2: text that looks like moves was skipped: '1... c5'"));
}

TEST_CASE_FIXTURE(Annotation, "an XML save is annotated as PGN") {
    of_file(testing::source_file("tests/formats/samples/special-moves.xml"));
    CHECK(output_node(5).comments.at(0).starts_with("[%eval "));
}

TEST_CASE_FIXTURE(Annotation, "annotate refuses an empty file, a failed write, and a chart over its input") {
    CHECK_THROWS_AS(of_text("no games here"), Error);
    out.setstate(std::ios::badbit);
    CHECK_THROWS_WITH(of_text("1. e4 *"), "cannot write the annotated games");
    options.chart = folder / "in.pgn";
    CHECK_THROWS_WITH(of_text("1. e4 *"), "the chart would replace the games; give it a name of its own");
}

}  // namespace
}  // namespace ivory::tools
