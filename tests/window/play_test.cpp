#include <doctest/doctest.h>

#include "notation/fen.hpp"
#include "support/games.hpp"
#include "window/style/colours.hpp"
#include "window/user.hpp"

namespace ivory::testing {

TEST_CASE("a game is clicked and dragged to mate, and illegal moves change nothing") {
    const Screen* screen = Screen::open_for("a game to mate");
    if (screen == nullptr) return;
    User user{*screen};
    user.press("ctrl+n");
    user.answer("New.game", "alt+b Home Return");
    user.expect_in_both_views("");

    user.drag("e2", "e5");
    user.drag("e7", "e5");
    user.click("f2");
    user.click("f3");
    user.expect_in_both_views("f2f3");
    user.drag("e7", "e5");
    user.click("b1");  // A change of mind.
    user.click("g2");
    user.click("g4");
    user.drag("d8", "h4");
    user.expect_printed("Checkmate! Black wins!");
    user.expect_in_both_views("f2f3 e7e5 g2g4 d8h4");

    CHECK(user.end_input() == 0);
    user.expect_printed("Final Score:\nWhite: 0\nBlack: 1\n");
}

TEST_CASE("typed and clicked moves mix, with castling both ways") {
    const Screen* screen = Screen::open_for("mixed moves and castling");
    if (screen == nullptr) return;
    User user{*screen};
    const std::string fen = "r3k2r/pppq1ppp/2n5/3p4/4P3/5N2/PPP2PPP/R2QK2R w KQkq - 0 1";
    const Position start = notation::parse_fen(fen);
    user.type("fen " + fen);
    user.type("game human human");
    user.expect_in_both_views("", start);

    user.drag("e1", "g1");
    user.expect_in_both_views("e1g1", start);
    user.type("dxe4");
    user.expect_in_both_views("e1g1 d5e4", start);
    user.type("move f3 g5");
    user.expect_in_both_views("e1g1 d5e4 f3g5", start);
    user.click("e8");
    user.click("a8");
    user.expect_in_both_views("e1g1 d5e4 f3g5 e8c8", start);

    user.press("Left Left");
    user.expect_on_screen(game_of("e1g1 d5e4", start).position().board());
    user.press("End");
    user.expect_in_both_views("e1g1 d5e4 f3g5 e8c8", start);
    user.type("undo");
    user.expect_in_both_views("e1g1 d5e4 f3g5", start);
    user.press("ctrl+y");
    user.expect_in_both_views("e1g1 d5e4 f3g5 e8c8", start);
    CHECK(user.end_input() == 0);
}

TEST_CASE("the picker promotes to the chosen piece, and a click beside it takes the pawn back") {
    const Screen* screen = Screen::open_for("a promotion");
    if (screen == nullptr) return;
    User user{*screen};
    const Position start = notation::parse_fen("6k1/1P6/8/8/8/8/K5p1/7R w - - 0 1");
    user.type("fen " + notation::to_fen(start));
    user.type("game human human");
    user.expect_in_both_views("", start);

    user.drag("b7", "b8");
    user.click("e4");
    user.drag("b7", "b8");
    user.click("b7");
    user.expect_in_both_views("b7b8n", start);
    user.drag("g2", "h1");
    user.click("h3");
    user.expect_in_both_views("b7b8n g2h1r", start);
    CHECK(user.end_input() == 0);
}

TEST_CASE("undo and quit interrupt a computer that would think for an hour") {
    const Screen* screen = Screen::open_for("undo while the computer thinks");
    if (screen == nullptr) return;
    User user{*screen};
    user.type("time 3600000");
    user.type("game human computer5");
    user.expect_in_both_views("");
    user.drag("e2", "e4");
    user.expect_in_both_views("e2e4");
    user.press("ctrl+z");
    user.expect_in_both_views("");
    user.drag("d2", "d4");
    user.expect_in_both_views("d2d4");

    user.press("ctrl+q");
    CHECK(user.exit_status() == 0);
    user.expect_printed("Final Score:");
}

TEST_CASE("a computer answers unprompted") {
    const Screen* screen = Screen::open_for("a computer's reply");
    if (screen == nullptr) return;
    User user{*screen};
    const Position start = notation::parse_fen("7k/5K2/8/8/8/8/P7/8 w - - 0 1");
    user.type("fen " + notation::to_fen(start));
    user.type("game human computer1");
    user.expect_in_both_views("", start);
    user.drag("a2", "a3");
    user.expect_printed("Black plays Kh7.");
    user.expect_in_both_views("a2a3 h8h7", start);
    CHECK(user.end_input() == 0);
}

TEST_CASE("two computers chosen in the dialog play on by themselves") {
    const Screen* screen = Screen::open_for("two computers");
    if (screen == nullptr) return;
    User user{*screen};
    user.press("ctrl+n");
    user.answer("New.game", "alt+w Down alt+b Home Down Down alt+f Down Return");
    user.expect_printed("White plays");
    user.expect_printed("Black plays");
    user.press("space");
    user.expect_views_to_agree();
    CHECK(user.end_input() == 0);
}

TEST_CASE("a move made while the computer thinks is played after its reply") {
    const Screen* screen = Screen::open_for("a premove");
    if (screen == nullptr) return;
    User user{*screen};
    user.type("time 3600000");
    user.type("game human computer5");
    user.expect_in_both_views("");
    user.drag("e2", "e4");
    user.drag("g1", "f3");
    // Pausing keeps the premove; a quicker computer then takes over.
    user.press("space ctrl+p");
    user.answer("Players", "alt+b Home Down Return");
    user.expect_printed("Black plays");
    user.expect_printed("Black plays");
    user.expect_printed("1 RNBQKB_R\n");
    user.expect_views_to_agree();
    CHECK(user.end_input() == 0);
}

TEST_CASE("a click on the review's chart goes to that move") {
    const Screen* screen = Screen::open_for("the review's chart");
    if (screen == nullptr) return;
    User user{*screen};
    // A forced mate, whose positions the search soon exhausts.
    const Position start = notation::parse_fen("7k/8/5K2/8/8/8/8/R7 w - - 0 1");
    user.type("fen " + notation::to_fen(start) + "\ngame human human\nKg6\nKg8\nRa8");
    user.expect_in_both_views("f6g6 h8g8 a1a8", start);
    user.press("r");
    const Picture::Box chart = user.find(window::colours::black_share);
    user.click(Point{chart.first.x, chart.first.y + 5});
    user.expect_on_screen(start.board());
    user.click(Point{(chart.first.x + 2 * chart.last.x) / 3, chart.first.y + 5});
    user.expect_on_screen(game_of("f6g6 h8g8", start).position().board());
    CHECK(user.end_input() == 0);
}

TEST_CASE("a position is set up from the palette, under the console's rules") {
    const Screen* screen = Screen::open_for("set-up");
    if (screen == nullptr) return;
    User user{*screen};
    user.press("ctrl+e");
    user.expect_on_screen(Board{});
    // The twelve men stand in four rows of three: K Q R, B N P, and the same for Black.
    const Picture::Box men = user.find(window::colours::tray);
    const auto palette = [&men](int column, int row) {
        return Point{men.first.x + (men.last.x - men.first.x) * (2 * column + 1) / 6,
                     men.first.y + (men.last.y - men.first.y) * (2 * row + 1) / 8};
    };

    const Point lowest_green = user.find(window::colours::accent).last;
    const Point done{lowest_green.x - 10, lowest_green.y - 10};

    user.drag(palette(0, 0), user.centre("d1"));
    user.drag("d1", "e1");
    user.click(palette(2, 1));
    for (const char* square : {"a2", "b2", "c2"}) user.click(square);
    user.click("b2", 3);
    user.click(done);  // Refused, for want of a black king.
    user.click(palette(0, 2));
    user.click("g8");
    const std::string fen = "6k1/8/8/8/8/8/P1P5/4K3 w - - 0 1";
    user.expect_on_screen(notation::parse_fen(fen).board());
    user.click(done);
    user.press("ctrl+n");
    user.answer("New.game", "alt+b Home Return");
    user.drag("e1", "f2");
    user.expect_in_both_views("e1f2", notation::parse_fen(fen));
    CHECK(user.end_input() == 0);
}

}  // namespace ivory::testing
