#include "review/review.hpp"

#include <doctest/doctest.h>

#include <pugixml.hpp>
#include <sstream>

#include "formats/pgn/reader.hpp"
#include "formats/pgn/writer.hpp"
#include "notation/fen.hpp"
#include "review/notes.hpp"
#include "review/svg_chart.hpp"
#include "review/text_chart.hpp"
#include "support/games.hpp"

namespace ivory::review {
namespace {

const Effort little_effort{std::nullopt, std::nullopt, 3};

formats::GameRecord record_of(const std::string& text) {
    std::istringstream in{text};
    formats::PgnReader reader{in, "test"};
    REQUIRE(reader.next_game());
    return reader.read();
}

/// The fool's mate, with scores made up for the test.
Review fools_mate() {
    const auto line = [](std::string_view moves, std::size_t played) {
        const Game game = testing::game_of(moves);
        return std::vector<Move>{game.moves().begin() + static_cast<std::ptrdiff_t>(played),
                                 game.moves().end()};
    };
    return {testing::game_of("f2f3 e7e5 g2g4 d8h4"),
            {{Score{20}, 0.55, line("e2e4 e7e5", 0)},
             {Score{-60}, 0.4, line("f2f3 e7e5", 1)},
             {Score{-30}, 0.52, line("f2f3 e7e5 b1c3", 2)},
             {Score::mated_in(1), 0, line("f2f3 e7e5 g2g4 d8h4", 3)},
             {Score::mated_in(0), 0, {}}}};
}

TEST_CASE("a move is judged by the expected score that it loses") {
    const Review review = fools_mate();
    CHECK(review.verdict(0) == Verdict::inaccuracy);
    CHECK(review.loss(1) == 0);  // The search's own choice, though its score fell.
    CHECK(review.verdict(2) == Verdict::blunder);
    CHECK(summary_of(review, Colour::white) == "White: accuracy 10%, 1 inaccuracy, 0 mistakes, 1 blunder");
    CHECK(summary_of(review, Colour::black) ==
          "Black: accuracy 100%, 0 inaccuracies, 0 mistakes, 0 blunders");
    CHECK(list_errors(review).at(1) == "2. g4??        blunder     -0.30 to #-1, and Nc3 was better");
}

TEST_CASE("walking into mate is a blunder, unless the game was lost anyway") {
    Review review = fools_mate();
    review.positions[2].expected = 0.15;
    CHECK(review.verdict(2) == Verdict::blunder);
    review.positions[2].expected = 0.05;
    CHECK(review.verdict(2) == Verdict::sound);
}

TEST_CASE("notes are added once, beside those that a game has") {
    formats::GameRecord record =
        record_of("1. f3 {[%clk 0:01:00]} e5 {[%eval 9.99]} 2. g4! (2. e4) Qh4# 0-1");
    add_notes(record, fools_mate());
    const formats::GameRecord expected = record_of(
        "1. f3?! {[%eval -0.60]} {[%clk 0:01:00]} (1. e4 {[%eval 0.20]} e5) e5 {[%eval 9.99]} "
        "2. g4! {[%eval #-1]} (2. e4) (2. Nc3 {[%eval -0.30]}) Qh4# {[%eval #0]}");
    CHECK(record.main_line == expected.main_line);
    const std::string once = formats::to_pgn(record);
    add_notes(record, fools_mate());
    CHECK(formats::to_pgn(record) == once);
}

TEST_CASE("scores are written from White's side") {
    CHECK(score_text(Score{-5}) == "-0.05");
    CHECK(score_text(Score::mate_in(4)) == "#2");
    CHECK(score_text(Score::mated_in(3)) == "#-2");
    CHECK(score_text(Score::tb_win_in(9)) == "200.00");
}

TEST_CASE("the search finds the blunder of either side") {
    search::Searcher searcher{best_tier()};
    std::size_t searched = 0;
    const auto count = [&searched](std::size_t done, std::size_t) { searched = done; };
    const auto review = review_game(searcher, testing::game_of("e2e4 e7e5 f1c4 b8c6 d1h5 g8f6 h5f7"),
                                    little_effort, {}, count);
    REQUIRE(review);
    CHECK(searched == 8);
    CHECK(review->verdict(5) == Verdict::blunder);
    CHECK(score_text(review->positions[6].score) == "#1");
    CHECK(review->positions.back().expected == doctest::Approx(1));
    CHECK(review_game(searcher, fools_mate().game, little_effort)->verdict(2) != Verdict::sound);
}

TEST_CASE("a stalemate is level, a pass loses nothing, and a stop gives no review") {
    search::Searcher searcher{best_tier()};
    const Position winning = notation::parse_fen("7k/8/5K2/8/8/8/8/6Q1 w - -");
    const auto stalemate = review_game(searcher, testing::game_of("g1g6", winning), little_effort);
    CHECK(stalemate->positions.back().expected == 0.5);
    CHECK(stalemate->verdict(0) == Verdict::blunder);
    CHECK(summary_of(*stalemate, Colour::black) == "Black: no moves");

    Game passed{winning};
    passed.play(Move{});
    CHECK(review_game(searcher, passed, little_effort)->loss(0) == 0);

    search::Signals signals;
    signals.stop = true;
    CHECK(!review_game(searcher, Game{}, Effort{}, signals));
}

TEST_CASE("the text chart shows who stands better, and fits a terminal") {
    CHECK(text_chart(fools_mate()) == std::vector<std::string>{"White |", "      |", "      |.",
                                                               " move +-----", "      | ' ##", "      |   ##",
                                                               "Black |   ##"});
    Random random{6};
    Review long_game{testing::random_game(random, 200), {}};
    long_game.positions.resize(long_game.game.positions().size(), {Score{}, 1});
    REQUIRE(long_game.positions.size() > 100);
    CHECK(text_chart(long_game).front() == "White |" + std::string(70, '#'));
    CHECK(text_chart(long_game).at(3).find("-40-") != std::string::npos);
}

TEST_CASE("the SVG chart marks each error, and keeps a title as text") {
    const std::vector<TitledReview> games{{"<script> & \x1B", fools_mate()},
                                          {"No moves", {Game{}, {PositionScore{}}}}};
    pugi::xml_document document;
    REQUIRE(document.load_string(svg_chart(games).c_str()));
    CHECK(document.select_nodes("/svg/g").size() == 2);
    CHECK(document.select_nodes("//circle/title").size() == 2);
    CHECK(document.select_nodes("//text[.='<script> & ?']").size() == 1);
}

}  // namespace
}  // namespace ivory::review
