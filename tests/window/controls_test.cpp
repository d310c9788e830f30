#include <doctest/doctest.h>

#include "notation/fen.hpp"
#include "support/games.hpp"
#include "window/style/colours.hpp"
#include "window/user.hpp"

namespace ivory::testing {

TEST_CASE("keys give a hint, turn the board, agree a draw and resign") {
    const Screen* screen = Screen::open_for("hint, flip, draw and resign");
    if (screen == nullptr) return;
    User user{*screen};
    user.type("time 1\ngame human human\ne4");
    user.expect_in_both_views("e2e4");
    user.press("h");
    user.expect_printed("Hint: ");

    user.press("ctrl+d");
    user.expect_printed("Black offers a draw.");
    user.press("ctrl+d");
    user.expect_printed("Draw by agreement!");
    user.press("ctrl+z");
    user.expect_printed("abcdefgh");
    user.press("ctrl+r");
    user.answer("^Resign", "Return");
    user.press("ctrl+r");
    user.answer("^Resign", "alt+r");
    user.expect_printed("White wins!");

    user.type("game human human");
    user.expect_in_both_views("");
    user.press("f");
    user.expect_on_screen(notation::parse_setup("RNBKQBNR/PPPPPPPP/8/8/8/8/pppppppp/rnbkqbnr w").board);
    CHECK(user.end_input() == 0);
    user.expect_printed("White: 1\nBlack: 0\n");
}

TEST_CASE("the move list and the wheel look back, and the game stays where it was") {
    const Screen* screen = Screen::open_for("the move list and the wheel");
    if (screen == nullptr) return;
    constexpr int wheel_up = 4;
    constexpr int wheel_down = 5;
    User user{*screen};
    user.type("game human human\ne4\ne5\nNf3");
    user.expect_in_both_views("e2e4 e7e5 g1f3");
    const Point second_move = user.find(window::colours::accent).first;
    user.click(Point{second_move.x + 10, second_move.y - 10});
    user.expect_on_screen(game_of("e2e4").position().board());
    user.click("d4", wheel_down);
    user.expect_on_screen(game_of("e2e4 e7e5").position().board());
    user.click("d4", wheel_up);
    user.click("d4", wheel_up);
    user.expect_on_screen(Position{}.board());
    user.press("End");
    user.expect_on_screen(game_of("e2e4 e7e5 g1f3").position().board());
    user.type("Nc6");
    user.expect_in_both_views("e2e4 e7e5 g1f3 b8c6");
    CHECK(user.end_input() == 0);
}

TEST_CASE("the dialog starts a game against a rated computer, with a clock") {
    const Screen* screen = Screen::open_for("a rated game");
    if (screen == nullptr) return;
    User user{*screen};
    user.press("ctrl+n");
    user.answer("New.game", "alt+b End Tab ctrl+a 7 0 0 alt+c Down Return");
    user.expect_in_both_views("");
    user.drag("e2", "e4");
    user.expect_printed("Black plays");
    user.type("save rated.pgn");
    CHECK(user.end_input() == 0);
    const std::string saved = read_file(user.folder() / "rated.pgn");
    CHECK(saved.find("[Black \"Ivory elo700\"]") != std::string::npos);
    CHECK(saved.find("[TimeControl \"300+3\"]") != std::string::npos);
}

}  // namespace ivory::testing
