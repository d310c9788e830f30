#include "review/review.hpp"

#include <doctest/doctest.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <pugixml.hpp>
#include <sstream>

#include "formats/pgn/reader.hpp"
#include "formats/pgn/writer.hpp"
#include "notation/fen.hpp"
#include "notation/words.hpp"
#include "review/notes.hpp"
#include "review/people.hpp"
#include "review/player_report.hpp"
#include "review/reasons.hpp"
#include "review/retry.hpp"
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
            {{Score{20}, line("e2e4 e7e5", 0)},
             {Score{-40}, line("f2f3 e7e5", 1)},
             {Score{-30}, line("f2f3 e7e5 b1c3", 2)},
             {Score::mated_in(1), line("f2f3 e7e5 g2g4 d8h4", 3)},
             {Score::mated_in(0), {}}}};
}

TEST_CASE("a move is judged by the expected score that it loses") {
    const Review review = fools_mate();
    CHECK(review.verdict(0) == Verdict::inaccuracy);
    CHECK(review.loss(1) == 0);  // The search's own choice, though its score fell.
    CHECK(review.verdict(2) == Verdict::blunder);
    CHECK(review.mistakes(Colour::white) == std::vector<std::size_t>{2});
    CHECK(review.accuracy(Colour::white).value() ==
          doctest::Approx((human_accuracy(review.loss(0)) + human_accuracy(review.loss(2))) / 2));
    CHECK(summary_of(review, Colour::white).ends_with("%, 1 inaccuracy, 0 mistakes, 1 blunder"));
    CHECK(summary_of(review, Colour::black) ==
          "Black: accuracy 100%, 0 inaccuracies, 0 mistakes, 0 blunders");
    CHECK(list_errors(review).at(2) == "2. g4??        blunder     -0.30 to #-1, and Nc3 was better");
    CHECK(list_errors(review).at(3) == "               It allows mate in 1 (2... Qh4#).");
}

/// So many of Lichess's centipawns, whatever the fitted factor is.
Score lichess(int centipawns) {
    return Score{static_cast<int>(std::lround(centipawns / lichess_centipawn_factor))};
}

Verdict human_verdict(Score before, Score after) {
    return verdict_on(Scale::human, before, after,
                      human_expected_score(before) - human_expected_score(after));
}

TEST_CASE("the human scale has Lichess's curve, thresholds and accuracy") {
    CHECK(human_expected_score(lichess(300)) == doctest::Approx(0.7511).epsilon(0.001));
    CHECK(human_verdict(Score{}, lichess(-52)) == Verdict::sound);
    CHECK(human_verdict(Score{}, lichess(-57)) == Verdict::inaccuracy);
    CHECK(human_verdict(Score{}, lichess(-113)) == Verdict::mistake);
    CHECK(human_verdict(Score{}, lichess(-165)) == Verdict::mistake);
    CHECK(human_verdict(Score{}, lichess(-171)) == Verdict::blunder);
    CHECK(human_accuracy(0.1) == doctest::Approx(63.58).epsilon(0.001));
    CHECK(human_accuracy(1) == 0);
}

TEST_CASE("allowing or missing a mate is a blunder, and less when the game is decided anyway") {
    for (const auto& [lead, verdict] :
         {std::pair{690, Verdict::blunder}, std::pair{710, Verdict::mistake},
          std::pair{990, Verdict::mistake}, std::pair{1010, Verdict::inaccuracy}}) {
        CHECK(human_verdict(lichess(-lead), Score::mated_in(4)) == verdict);
        CHECK(human_verdict(Score::mate_in(3), lichess(lead)) == verdict);
    }
    CHECK(human_verdict(lichess(1500), Score::mated_in(4)) == Verdict::blunder);
    CHECK(human_verdict(Score::mate_in(3), Score::mated_in(4)) == Verdict::blunder);
    CHECK(human_verdict(Score::mate_in(3), Score::mate_in(8)) == Verdict::sound);
    CHECK(human_verdict(Score::mated_in(8), Score::mated_in(1)) == Verdict::sound);
}

TEST_CASE("on the engine scale, a side that is well behind has nothing left to lose") {
    Review review = fools_mate();
    review.scale = Scale::engine;
    CHECK(review.verdict(2) == Verdict::blunder);
    review.positions[2].score = Score{-350};
    CHECK(review.verdict(2) == Verdict::sound);
    review.scale = Scale::human;
    CHECK(review.verdict(2) == Verdict::blunder);
    CHECK(verdict_on(Scale::engine, Score{-90}, Score::mated_in(2), 0.15) == Verdict::blunder);
    CHECK(verdict_on(Scale::engine, Score{}, Score{-90}, 0.25) == Verdict::mistake);
    CHECK(engine_accuracy(0.2) == doctest::Approx(25));
}

TEST_CASE("an attempt is accepted if it is about as good as the best, and otherwise refuted") {
    search::Searcher searcher{best_tier()};
    const Position start = notation::parse_fen("6k1/5ppp/8/8/8/8/1Q3PPP/R5K1 w - -");
    const Review review = review_game(searcher, testing::game_of("b2g7 g8g7", start), little_effort).value();
    const auto attempt = [&](std::string_view move) {
        return judge_attempt(searcher, review, 0, testing::game_of(move, start).moves()[0]).value();
    };
    CHECK(describe(start, attempt("a1a8")) == "Ra8# is good.");
    CHECK(attempt("b2b8").accepted);
    CHECK(describe(start, attempt("b2g7")) == "Qxg7+ loses the queen for a pawn (1... Kxg7).");
    CHECK(describe(start, attempt("b2f6")) == "Qf6 loses the queen (1... gxf6).");

    search::Signals signals;
    signals.stop = true;
    CHECK(!judge_attempt(searcher, review, 0, testing::game_of("h2h3", start).moves()[0], signals));
}

TEST_CASE("a player is found by the words of a name, and summed up") {
    formats::GameRecord record =
        record_of("[White \"Polgar, Judit\"][Black \"Polgar, Sofia\"] 1. f3 e5 2. g4 Qh4# 0-1");
    CHECK(PlayerReport{"judit POLGAR"}.sides_in(record) == std::vector{Colour::white});
    CHECK(PlayerReport{"Polgar"}.sides_in(record).size() == 2);
    CHECK(PlayerReport{"Pol"}.sides_in(record).empty());
    CHECK(PlayerReport{""}.sides_in(record).empty());

    PlayerReport report{"Judit"};
    report.add(7, record, fools_mate(), "");
    record.set_tag("Black", "Judit");
    report.add(8, record, fools_mate(), "Barnes Opening: Fool's Mate");
    const std::vector<std::string> lines = report.lines();
    const auto row = [&lines](std::string_view label) {
        const auto found =
            std::ranges::find_if(lines, [&](const std::string& line) { return line.starts_with(label); });
        return found == lines.end()
                   ? ""
                   : fmt::format(
                         "{}", fmt::join(notation::split_words(std::string_view{*found}.substr(label.size())),
                                         " "));
    };
    CHECK(lines.front() == "Games of Judit (1); Polgar, Judit (1)");
    CHECK(row("  Opening").starts_with("2 4 "));
    CHECK(row("  Endgame").empty());
    CHECK(row("  Black") == "1 2 100% 0 0 0");
    CHECK(row("  Barnes Opening") == "1 2 100% 0 0 0");
    CHECK(row("  1. f3 e5").ends_with("% 1 0 1"));
    CHECK(row("  Game 7 against Polgar, Sofia: 2. g4??").ends_with("to 0%"));
    CHECK(lines.back().starts_with(
        "    Blunder: allows mate in 1 (2... Qh4#). Nc3 was best. Nc3 is found by "));
    CHECK(phase_of(notation::parse_fen("r1b1kb2/8/8/8/8/8/8/R1B1KB2 w - -")) == GamePhase::endgame);
    CHECK(phase_of(notation::parse_fen("rnb1kb2/8/8/8/8/8/8/R1B1KB2 w - -")) == GamePhase::middlegame);
}

TEST_CASE("notes are added once, beside those that a game has") {
    formats::GameRecord record =
        record_of("1. f3 {[%clk 0:01:00]} e5 {[%eval 9.99]} 2. g4! {Blunder: mine} (2. e4) Qh4# 0-1");
    add_notes(record, fools_mate());
    const formats::GameRecord expected = record_of(
        "1. f3?! {[%eval -0.40]} {[%clk 0:01:00]} {Inaccuracy: is met by 1... e5. e4 was best.} "
        "(1. e4 {[%eval 0.20]} e5) e5 {[%eval 9.99]} 2. g4! {[%eval #-1]} {Blunder: mine} "
        "{Blunder: allows mate in 1 (2... Qh4#). Nc3 was best. " +
        describe_difficulty(fools_mate(), 2) +
        "} (2. e4) (2. Nc3 {[%eval -0.30]}) Qh4# "
        "{[%eval #0]}");
    CHECK(record.main_line == expected.main_line);
    const std::string once = formats::to_pgn(record);
    add_notes(record, fools_mate());
    CHECK(formats::to_pgn(record) == once);

    record.main_line.plies[0].comments = {
        "[%eval 0.1] Mine. Mistake: is met by 1... d5. d4 was\nbest. Mine again."};
    add_notes(record, fools_mate());
    CHECK(record.main_line.plies[0].comments.size() == 1);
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
    CHECK(review->expected(7) == doctest::Approx(1));
    CHECK(review_game(searcher, fools_mate().game, little_effort)->verdict(2) != Verdict::sound);
}

TEST_CASE("a stalemate is level, a pass loses nothing, and a stop gives no review") {
    search::Searcher searcher{best_tier()};
    const Position winning = notation::parse_fen("7k/8/5K2/8/8/8/8/6Q1 w - -");
    const auto stalemate = review_game(searcher, testing::game_of("g1g6", winning), little_effort);
    CHECK(stalemate->expected(1) == 0.5);
    CHECK(stalemate->verdict(0) == Verdict::blunder);
    CHECK(reason_for(*stalemate, 0).text() == "gives stalemate");
    CHECK(summary_of(*stalemate, Colour::black) == "Black: no moves");

    Game passed{winning};
    passed.play(Move{});
    CHECK(review_game(searcher, passed, little_effort)->loss(0) == 0);

    search::Signals signals;
    signals.stop = true;
    CHECK(!review_game(searcher, Game{}, Effort{}, signals));
}

TEST_CASE("the text chart shows who stands better, and fits a terminal") {
    Review fool = fools_mate();
    fool.positions[0].score = lichess(100);
    fool.positions[1].score = lichess(-100);
    fool.positions[2].score = Score{};
    CHECK(text_chart(fool) == std::vector<std::string>{"White |", "      |", "      |.", " move +-----",
                                                       "      | ' ##", "      |   ##", "Black |   ##"});
    Random random{6};
    Review long_game{testing::random_game(random, 200), {}};
    long_game.positions.resize(long_game.game.positions().size(), {Score::mate_in(9)});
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
