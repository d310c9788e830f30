#include "review/review.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <pugixml.hpp>

#include "notation/fen.hpp"
#include "review/background.hpp"
#include "review/evaluation.hpp"
#include "review/move_stats.hpp"
#include "review/notes.hpp"
#include "review/people.hpp"
#include "review/reasons.hpp"
#include "review/reviews.hpp"
#include "review/svg_chart.hpp"
#include "review/text_chart.hpp"
#include "search/transposition_table.hpp"
#include "support/files.hpp"
#include "support/games.hpp"

namespace ivory::review {
namespace {

const Effort little_effort{std::nullopt, std::nullopt, 3};

TEST_CASE("a move is judged by the expected score that it loses") {
    const Review review = fools_mate();
    CHECK(review.verdict(0) == Verdict::inaccuracy);
    CHECK(review.loss(1) == 0);  // The search's own choice, though its score fell.
    CHECK(review.verdict(2) == Verdict::blunder);
    CHECK(review.mistakes(Colour::white) == std::vector<std::size_t>{2});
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
    return verdict_on(Scale::human, before, after, human_expected_score(before) - human_expected_score(after),
                      before.is_win() && !after.is_win());
}

TEST_CASE("the human scale has Lichess's curve, thresholds and accuracy") {
    CHECK(human_expected_score(lichess(300)) == doctest::Approx(0.7511).epsilon(0.001));
    CHECK(human_verdict(Score{}, lichess(-52)) == Verdict::sound);
    CHECK(human_verdict(Score{}, lichess(-57)) == Verdict::inaccuracy);
    CHECK(human_verdict(Score{}, lichess(-113)) == Verdict::mistake);
    CHECK(human_verdict(Score{}, lichess(-165)) == Verdict::mistake);
    CHECK(human_verdict(Score{}, lichess(-171)) == Verdict::blunder);
    CHECK(move_accuracy(0.1) == doctest::Approx(64.58).epsilon(0.001));
    CHECK(move_accuracy(1) == 0);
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
    CHECK(verdict_on(Scale::engine, Score{-90}, Score::mated_in(2), 0.15, false) == Verdict::blunder);
    CHECK(verdict_on(Scale::engine, Score{}, Score{-90}, 0.25, false) == Verdict::mistake);
}

/// The position's moves, with White's scores made up for the test.
Review with_scores(const Game& game, std::span<const int> centipawns) {
    Review review{game, {}, Scale::lichess};
    review.saved.resize(game.moves().size());
    for (const int score : centipawns) review.positions.push_back({Score{score}});
    return review;
}

TEST_CASE("one blunder among good moves weighs heavily on accuracy") {
    const Review review = with_scores(testing::game_of("e2e4 e7e5 g1f3 b8c6 f1c4 f8c5 f3e5 c6e5"),
                                      std::array{0, 0, 0, 0, 0, 0, 0, -300, -300});
    // The blunder's accuracy is 32.4, and its weight 12 beside three of 0.5: the means are 39.9 and 65.7.
    CHECK(MoveStats{review, Colour::white}.accuracy().value() == doctest::Approx(52.8).epsilon(0.002));
    CHECK(MoveStats{review, Colour::black}.accuracy().value() == doctest::Approx(100));
}

Review review_of(const char* fen, std::string_view moves, std::uint64_t nodes = 20'000) {
    search::Searcher searcher{best_tier()};
    return review_game(searcher, testing::game_of(moves, notation::parse_fen(fen)), {std::nullopt, nodes})
        .value();
}

TEST_CASE("a mate is missed only if the move played is proved slower") {
    const char* two_mates = "8/7B/5k2/p1P5/1p6/n5P1/P4PKP/3RR3 w - -";
    for (const std::uint64_t nodes : {2'000, 20'000})
        CHECK(review_of(two_mates, "e1e8", nodes).verdict(0) == Verdict::sound);

    search::Searcher searcher{best_tier()};
    Review rooks = review_of("7k/8/8/8/8/8/R7/1R4K1 w - -", "b1b7");
    rooks.positions = {{Score::mate_in(5), {Move{Square::at(0, 1), Square::at(0, 2)}}}, {Score{900}}};
    check_missed_mate(searcher, rooks, 0, {});
    CHECK(rooks.verdict(0) == Verdict::sound);
    CHECK(rooks.positions[0].score == Score::mate_in(3));
}

TEST_CASE("a missed short mate is worth a retry, however far ahead its player stays") {
    const Review review = review_of("r5k1/5ppp/8/8/8/1B6/3Q1PPP/3R2K1 w - -", "h2h3");
    CHECK(review.verdict(0) == Verdict::inaccuracy);
    CHECK(review.worth_retrying(Colour::white) == std::vector<std::size_t>{0});
    CHECK(reason_for(review, 0).text() == "misses mate in 2 on the back rank (1. Qd8+ Rxd8 2. Rxd8#)");
}

TEST_CASE("a side with hardly a choice gets no rating") {
    std::string moves;
    for (int round = 0; round < 6; ++round) moves += "a1a2 e8e7 a2a1 e7e8 ";
    const Review review{testing::game_of(moves, notation::parse_fen("4k3/8/8/8/8/8/8/R3K3 w - -")), {}};
    const std::vector<std::string> lines = describe_ratings(review);
    REQUIRE(lines.size() == 1);
    CHECK(lines.front().starts_with("White "));
}

TEST_CASE("a search knows the line that was found for the position after it") {
    search::Searcher searcher{best_tier()};
    const Game game = testing::game_of("e2e4 e7e5");
    search::Limits limits;
    limits.depth = 6;
    const search::Line line = searcher.search(game, limits).best();
    CHECK(searcher.tt_entry(game.position()).move() == line.moves.front());
    CHECK(searcher.tt_entry(game.position()).value(0) == line.value);
}

TEST_CASE("a move of a named opening is marked only if it loses material or is a blunder") {
    const testing::ScratchFolder folder;
    testing::write_file(
        folder / "eco.pgn",
        "[ECO \"A00\"][Opening \"Barnes\"] 1. f3 *\n[ECO \"A00\"][Opening \"Fried fox\"] 1. f3 e5 2. Kf2 *");
    Review review = fools_mate();
    add_background(review, formats::GameTree{review.game}, formats::OpeningNames{folder / "eco.pgn"});
    CHECK(review.verdict(0) == Verdict::sound);
    CHECK(describe_book(review) == "2. g4 left the book: A00 Barnes");
    review.book_plies = 3;
    CHECK(review.verdict(2) == Verdict::blunder);

    Review gambit{testing::game_of("e2e4 e7e5 f2f4"), std::vector<PositionScore>(4)};
    const Game accepted = testing::game_of("e2e4 e7e5 f2f4 e5f4 g1f3 g7g5");
    gambit.book_plies = 3;
    gambit.positions[2].best_line = {testing::game_of("e2e4 e7e5 b1c3").moves()[2]};
    gambit.positions[3] = {lichess(-70), {accepted.moves().begin() + 3, accepted.moves().end()}};
    CHECK(gambit.verdict(2) == Verdict::sound);
    gambit.positions[3].score = lichess(-130);
    CHECK(gambit.verdict(2) == Verdict::mistake);
}

TEST_CASE("the tablebases' results are put in words") {
    Review review = fools_mate();
    const auto change = [&review](Score before, Score after) {
        review.positions[0].score = before;
        review.positions[1].score = after;
        return error_lines(review, 0).at(0).substr(27);
    };
    CHECK(change(Score::tb_win_in(1), Score{}) == "throws away the win, and e4 was better");
    CHECK(change(Score{}, -Score::tb_win_in(1)) == "throws away the draw, and e4 was better");
    CHECK(change(Score::tb_win_in(1), -Score::tb_win_in(1)) == "turns a win into a loss, and e4 was better");
    CHECK(verdict_on(Scale::human, -Score::tb_win_in(1), Score::mated_in(4), 0, false) == Verdict::sound);
}

TEST_CASE("scores are written from White's side") {
    CHECK(evaluation_text(Score{-5}) == "-0.05");
    CHECK(evaluation_text(Score::mate_in(4)) == "#2");
    CHECK(evaluation_text(Score::mated_in(3)) == "#-2");
    CHECK(evaluation_text(Score::tb_win_in(9)) == "200.00");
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
    CHECK(evaluation_text(review->positions[6].score) == "#1");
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
    const std::vector<TitledReview> games{{"<script> & \x1B \xEF\xBF\xBF", fools_mate()},
                                          {"No moves", {Game{}, {PositionScore{}}}}};
    pugi::xml_document document;
    REQUIRE(document.load_string(svg_chart(games).c_str()));
    CHECK(document.select_nodes("/svg/g").size() == 2);
    CHECK(document.select_nodes("//circle/title").size() == 2);
    CHECK(document.select_nodes("//text[.='<script> & ? ?']").size() == 1);
}

}  // namespace
}  // namespace ivory::review
