#include "review/saved_review.hpp"

#include <doctest/doctest.h>

#include <string>

#include "formats/comments.hpp"
#include "formats/pgn/writer.hpp"
#include "review/notes.hpp"
#include "review/reasons.hpp"
#include "review/reviews.hpp"
#include "review/themes.hpp"

namespace ivory::review {
namespace {

using formats::GameTree;
using formats::Nag;

/// A review that errs otherwise than fools_mate(): it passes 1. f3, faults 1... e5, and prefers 2. e4.
Review shallow_review() {
    Review review = fools_mate();
    const Game other = testing::game_of("f2f3 d7d5");
    review.positions[0].score = review.positions[1].score = Score{-150};
    review.positions[1].best_line = {other.moves()[1]};
    review.positions[2].best_line = {testing::game_of("f2f3 e7e5 e2e4").moves()[2]};
    return review;
}

/// As it is after a save and a load.
GameTree reviewed(GameTree tree, const Review& review) {
    add_notes(tree, review);
    return tree_of(formats::to_pgn(tree));
}

GameTree::Node& move_at(GameTree& tree, int ply) { return tree[tree.main_line_node(ply + 1)]; }

bool holds(const GameTree& tree, std::string_view text) {
    return formats::to_pgn(tree).find(text) != std::string::npos;
}

TEST_CASE("a new review equals a review of the clean game") {
    for (const char* pgn : {"1. f3 e5 2. g4 Qh4# 0-1",
                            "{Start} 1. f3 {[%clk 0:01:00] mine} e5! (1... d5) 2. g4 $14 {[%csl Rg4]} (2. e4 "
                            "{safe}) Qh4# 0-1"}) {
        const GameTree clean = tree_of(pgn);
        GameTree again = reviewed(reviewed(clean, shallow_review()), fools_mate());
        CHECK(formats::to_pgn(again) == formats::to_pgn(reviewed(clean, fools_mate())));
        CHECK(holds(again, "Blunder: allows mate in 1"));
        remove_notes(again);
        CHECK(again.has_same_movetext(clean));
    }
}

TEST_CASE("what a person has changed in a review stays") {
    GameTree tree = reviewed(tree_of("1. f3 e5 2. g4 Qh4# 0-1"), fools_mate());
    move_at(tree, 0).nags = {Nag::interesting};
    move_at(tree, 0).comments.back().insert(12, "hardly ");
    const std::string edited = move_at(tree, 0).comments.back();
    // Other programs join and wrap comments.
    std::vector<std::string>& comments = move_at(tree, 2).comments;
    comments = {"Before. " + comments[0] + '\n' + comments[1].replace(8, 1, "\n") + " After."};
    const formats::NodeId e4_e5 = *tree.next(tree.variations(GameTree::root).front());
    tree.add(e4_e5, testing::game_of("e2e4 e7e5 g1f3").moves()[2]);
    tree[tree.variations(tree.main_line_node(2)).front()].comments.emplace_back("Solid");

    remove_notes(tree);
    CHECK(tree.has_same_movetext(tree_of(
        "1. f3!? {" + edited + "} (1. e4 e5 2. Nf3) e5 2. g4 {Before. After.} (2. Nc3 {Solid}) Qh4# 0-1")));
}

TEST_CASE("of an unsigned review, only what is certainly Ivory's goes") {
    GameTree tree = tree_of(
        "1. f3 $6 {[%eval -0.40]} {Inaccuracy: is met by 1... e5. e4 was best.} (1. e4 {[%eval 0.20]} e5) "
        "e5 $2 {[%eval -0.30]} {Mistake: loses time. d5 was best.} 2. g4 $4 {[%eval #-1]} "
        "{Blunder: allows mate in 1 (2... Qh4#). Nc3 was best. Nc3 is found by about 1 in\n10 at 1500.} "
        "(2. Nc3 {[%eval -0.30]}) Qh4# {[%eval #0]} 0-1");
    CHECK(read_review(tree).value().scale == Scale::human);
    CHECK(read_review(tree).value().saved[2].reason == "allows mate in 1 (2... Qh4#)");
    remove_notes(tree);
    CHECK(tree.has_same_movetext(
        tree_of("1. f3 $6 (1. e4 {[%eval 0.20]} e5) e5 $2 {Mistake: loses time. d5 was best.} "
                "2. g4 $4 (2. Nc3 {[%eval -0.30]}) Qh4# 0-1")));
}

TEST_CASE("another's marks and numbers are not contradicted") {
    GameTree lichess = reviewed(
        tree_of("1. f3 {[%eval -0.7]} e5 {[%eval -0.6]} 2. g4?! {[%eval #-1]} Qh4# 0-1"), fools_mate());
    CHECK(move_at(lichess, 0).nags.empty());
    CHECK(move_at(lichess, 0).comments == std::vector<std::string>{"[%eval -0.7]"});
    CHECK(move_at(lichess, 2).nags == std::vector{Nag::dubious});
    CHECK(formats::prose_of(move_at(lichess, 2).comments)
              .starts_with("Ivory: allows mate in 1 (2... Qh4#). Nc3 was better."));
    CHECK(move_at(lichess, 3).comments.empty());
    CHECK(!formats::find_command(lichess[lichess.variations(lichess.main_line_node(2)).front()].comments,
                                 "eval"));

    GameTree praised = reviewed(tree_of("1. f3 e5 2. g4! Qh4# 0-1"), fools_mate());
    CHECK(move_at(praised, 0).nags == std::vector{Nag::dubious});
    CHECK(move_at(praised, 2).nags == std::vector{Nag::good});
    CHECK(formats::prose_of(move_at(praised, 2).comments).empty());
}

TEST_CASE("Ivory's saved review reads back as it was") {
    const Review fresh = fools_mate();
    const Review saved = read_review(reviewed(tree_of("1. f3 e5 2. g4 Qh4# 0-1"), fresh)).value();
    CHECK(list_errors(saved) == list_errors(fresh));
    CHECK(summary_lines(saved) == summary_lines(fresh));
    CHECK(themes_of(saved, 2) == std::vector<std::string_view>{"mate", "opening"});
    CHECK(saved.positions[4].score == fresh.positions[4].score);
}

TEST_CASE("Lichess's review is read on its own scale, with reasons from the game") {
    const Review review =
        read_review(
            tree_of(
                "1. e4 {[%eval 0.3]} e5 {[%eval 0.2]} 2. Qh5 {[%eval -0.2]} g6 {[%eval 5.1]} "
                "3. Qxe5+ {[%eval 5.0]} Qe7 {[%eval 5.2]} 4. Qxh8 {[%eval 5.1]} d6 {[%eval 5.5]} 5. a3 *"))
            .value();
    CHECK(review.game.moves().size() == 8);
    CHECK(review.expected(5) == doctest::Approx(0.863).epsilon(0.001));
    CHECK(review.worth_retrying(Colour::black) == std::vector<std::size_t>{3});
    CHECK(describe_error(review, 3) ==
          "Blunder: loses the rook and a pawn to a fork (3. Qxe5+ Qe7 4. Qxh8).");

    const Review marked =
        read_review(
            tree_of("1. f3?! {[%eval -0.7]} e5 {[%eval -60,20]} 2. g4? {[%eval #-1,30]} (2. e4) Qh4# 0-1"))
            .value();
    CHECK(marked.verdict(2) == Verdict::mistake);
    CHECK(marked.positions[2].score == Score{-60});
    CHECK(marked.positions[2].best_line.size() == 1);
    CHECK(marked.positions[3].score == Score::mated_in(1));
    CHECK(marked.positions[4].score == Score::mated_in(0));
}

TEST_CASE("stray or damaged evaluations are no review") {
    for (const char* pgn : {"1. e4?? e5 *", "1. e4 e5 2. Nf3 Nc6 {[%eval 0.2]} *",
                            "1. e4 {[%eval big]} e5 {[%eval #]} *", "[Event \"a\"] *"})
        CHECK(!read_review(tree_of(pgn)));
    CHECK(read_review(
        tree_of("1. e4 {[%eval 1e99] [%ivory text=999999999999:0 mark=x]} e5 {[%eval #-99999999999]} *")));
}

}  // namespace
}  // namespace ivory::review
