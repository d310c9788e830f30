#include "formats/game_tree.hpp"

#include "formats/comments.hpp"
#include "formats/pgn_helpers.hpp"

namespace ivory::formats {
namespace {

using namespace std::chrono_literals;

TEST_CASE("variations and their comments keep their shape through load and save") {
    for (const std::string text :
         {"1. d4 d5 2. c4 {First} (2. Bf4 {Second}) {Third} 2... e6 *", "1. e4 (1. d4) {x} (1. c4) {y} *",
          "1. e4 (1. d4 (1. c4 (1. b3)) (1. a3) 1... d5) (1. f4) 1... e5 *", "1. e4 (1. e4 e5 (1... c5)) *",
          "1. e4 (1. e4 e5) (1. e4 c5) *", "1. e4 (1. e4 {x} 1... e5) {y} (1. d4) *",
          "{a} 1. e4 ({b} 1. e4) 1... e5 *"}) {
        CHECK(move_text(first_game(text)) == text);
    }
}

TEST_CASE("moves that were taken back with notes are saved as moves") {
    GameTree tree = first_game("1. d4 {x} d5 {y} 2. c4");
    const NodeId reply = tree.main_line_node(2);
    tree.shorten_main_line(1);
    CHECK(move_text(tree) == "1. d4 {x} (1. d4 d5 {y} 2. c4) *");
    CHECK(first_game(to_pgn(tree)).has_same_movetext(tree));
    tree.shorten_main_line(0);
    CHECK(move_text(tree) == "1. d4 {x} 1... d5 {y} 2. c4 *");
    tree.set_end(reply);
    tree.shorten_main_line(2);
    CHECK(move_text(tree) == "1. d4 {x} 1... d5 {y} (1... d5 2. c4) *");
}

TEST_CASE("a comment after a variation outlives it, and ids outlive edits") {
    GameTree tree = first_game("1. e4 (1. d4) {x} (1. c4) {y} e5 1-0");
    const NodeId end = tree.end();
    const NodeId queens_pawn = tree.variations(GameTree::root)[0];
    tree.promote(queens_pawn);
    CHECK(move_text(tree) == "1. d4 (1. e4 e5) {x} (1. c4) {y} *");
    tree.set_end(end);
    tree.remove(tree.variations(GameTree::root)[1]);
    tree.remove(queens_pawn);
    CHECK(move_text(tree) == "1. e4 {x} {y} 1... e5 1-0");
    CHECK((tree.contains(end) && !tree.contains(queens_pawn)));
}

TEST_CASE("a move's clock is read from its comments, and written back") {
    const GameTree tree =
        first_game("1. e4 { [%eval 0.2] [%clk 1:02:03] } e5 {Hm [%clk\n0:00:09.5] yes} 2. d4 {[%clk soon]}");
    CHECK(tree[tree.main_line_node(1)].clock == 1h + 2min + 3s);
    CHECK(tree[tree.main_line_node(2)].clock == 9500ms);
    CHECK(tree[tree.main_line_node(2)].comments == Texts{"Hm yes"});
    CHECK(!tree[tree.end()].clock);
    CHECK(move_text(tree) ==
          "1. e4 {[%eval 0.2] [%clk 1:02:03]} 1... e5 {[%clk 0:00:09.5] Hm yes} 2. d4\n{[%clk soon]} *");
    CHECK(move_text(first_game("1. e4 {Hm} {[%eval 0.2] [%clk 1:02:03]}")) ==
          "1. e4 {Hm} {[%eval 0.2] [%clk 1:02:03]} *");
    CHECK(move_text(first_game("1. e4 {[%clk 0:00:01] [%clk 0:00:02]} {[%eval 0.2]}")) ==
          "1. e4 {[%clk 0:00:01] [%clk 0:00:02]} {[%eval 0.2]} *");
}

TEST_CASE("a malformed command hides no sound one behind it") {
    CHECK(find_command({"[%cal Ge2e4 [%eval 0.3]"}, "eval") == "0.3");
    CHECK(prose_of({"[%cal Ge2e4 [%eval 0.3]"}) == "[%cal Ge2e4");
    std::string comment = "[%clk soon] [%clk 0:01]";
    CHECK(take_clock(comment) == 1s);
    CHECK(comment == "[%clk soon]");
}

TEST_CASE("commands in comments are found and replaced, also when they are wrapped") {
    Texts comments{"Good [%eval\n0.3] [%cal Ge2e4,\n  Rd2d4]", "[%evaluation 1] [%cal Ga1a2]", "[%eval 9]"};
    CHECK(find_command(comments, "eval") == "0.3");
    CHECK(find_commands(comments, "cal") == Texts{"Ge2e4, Rd2d4", "Ga1a2"});
    CHECK(prose_of(comments) == "Good");
    set_command(comments, "eval", "#2");
    erase_command(comments, "cal");
    set_command(comments, "csl", "Rd4");
    CHECK(comments == Texts{"[%csl Rd4]", "Good [%eval #2]", "[%evaluation 1]"});
    CHECK(commands_of(comments) == "[%csl Rd4] [%eval #2] [%evaluation 1]");
    CHECK(typed_comment(" a {b} ") == "a (b)");
}

}  // namespace
}  // namespace ivory::formats
