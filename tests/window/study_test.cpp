#include <doctest/doctest.h>

#include "notation/fen.hpp"
#include "support/games.hpp"
#include "window/style/colours.hpp"
#include "window/user.hpp"

namespace ivory::testing {
namespace {

Board board_after(std::string_view moves, const Position& start = Position{}) {
    return game_of(moves, start).position().board();
}

void expect_saved(User& user, const std::string& name, const std::string& movetext) {
    user.press("ctrl+shift+s");
    user.answer("Save.the.game", "Return", name);
    user.wait_until(name, [&] { return exists(user.folder() / name); });
    const std::string saved = read_file(user.folder() / name);
    CHECK_MESSAGE(saved.find(movetext) != std::string::npos, saved);
}

/// Waits for a red arrow across the middle of a square.
void expect_red_arrow(const Screen& screen, User& user, std::string_view square) {
    user.wait_until("a red arrow", [&] {
        const std::uint32_t pixel = screen.picture()[user.centre(square)];
        return (pixel >> 16 & 255) > (pixel >> 8 & 255) + 80;
    });
}

}  // namespace

TEST_CASE("a move made while looking back is a variation, which can be annotated, promoted and deleted") {
    const Screen* screen = Screen::open_for("variations");
    if (screen == nullptr) return;
    User user{*screen};
    user.type("game human human\ne4\ne5");
    user.expect_in_both_views("e2e4 e7e5");
    user.press("Left");
    user.expect_on_screen(board_after("e2e4"));
    user.drag("c7", "c5");
    user.expect_on_screen(board_after("e2e4 c7c5"));
    user.press("5 c");
    user.answer("Comment.on.1...", "Return", "Sharp");
    expect_saved(user, "one.pgn", "1. e4 e5 (1... c5 $5 {Sharp}) *");

    user.press("p shift+Down");
    user.expect_on_screen(board_after("e2e4 e7e5"));
    user.press("Delete");
    user.expect_on_screen(board_after("e2e4"));
    expect_saved(user, "two.pgn", "1. e4 c5 $5 {Sharp} *");
    user.press("ctrl+z");
    user.expect_on_screen(board_after("e2e4 e7e5"));
    user.press("ctrl+h");
    user.drag("g1", "f3");
    user.expect_printed("Black plays");
    CHECK(user.end_input() == 0);
}

TEST_CASE("a key shows the threat, and a click on a best line plays it") {
    const Screen* screen = Screen::open_for("the threat and the best lines");
    if (screen == nullptr) return;
    User user{*screen};
    user.type("fen 3r2k1/5ppp/8/8/8/8/5PPP/6K1 w - - 0 1");
    user.expect_on_screen(notation::parse_fen("3r2k1/5ppp/8/8/8/8/5PPP/6K1 w - -").board());
    user.press("x");
    expect_red_arrow(*screen, user, "d4");

    const Position mate_in_one = notation::parse_fen("6k1/5ppp/8/8/8/8/8/R5K1 w - -");
    user.type("fen " + notation::to_fen(mate_in_one) + "\ngame human human");
    user.expect_in_both_views("", mate_in_one);
    const Point corner = user.find(window::colours::list).first;
    user.press("l");
    user.wait_until("the mate", [&] {
        user.click(Point{corner.x + 60, corner.y + 8});
        return user.printed_diagram() == diagram_of(board_after("a1a8", mate_in_one));
    });
    CHECK(user.end_input() == 0);
}

TEST_CASE("a key shows the moves that people play") {
    const Screen* screen = Screen::open_for("the likely moves");
    if (screen == nullptr) return;
    User user{*screen};
    user.type("fen 3r2k1/5ppp/8/8/8/8/5PPP/3R2K1 w - - 0 1");
    user.expect_on_screen(notation::parse_fen("3r2k1/5ppp/8/8/8/8/5PPP/3R2K1 w - -").board());
    user.press("shift+a");
    user.wait_until("a purple arrow", [&] {
        const std::uint32_t pixel = screen->picture()[user.centre("d4")];
        return (pixel & 255) > (pixel >> 8 & 255) + 40;
    });
    CHECK(user.end_input() == 0);
}

TEST_CASE("retry shows the mistake, refuses a bad move and accepts a good one") {
    const Screen* screen = Screen::open_for("retry");
    if (screen == nullptr) return;
    // The knight keeps White's lead small: far ahead, a missed mate is only an inaccuracy.
    const Position start = notation::parse_fen("6k1/5ppp/8/7n/8/8/1Q3PPP/R5K1 w - -");
    User user{*screen};
    user.type("fen " + notation::to_fen(start) + "\ngame human human\nQxg7\nKxg7\nreview depth 5");
    user.expect_printed("Black: accuracy");
    user.press("t");
    expect_red_arrow(*screen, user, "d4");
    user.drag("b2", "f6");
    user.expect_printed("Qf6 hangs the queen");
    user.drag("a1", "a8");
    user.expect_printed("Ra8# is good");
    user.expect_on_screen(board_after("a1a8", start));
    CHECK(user.end_input() == 0);
}

TEST_CASE("the settings and the last players are remembered for the next run") {
    const Screen* screen = Screen::open_for("preferences");
    if (screen == nullptr) return;
    const ScratchFolder preferences;
    {
        User user{*screen, "", preferences.path().string()};
        user.press("ctrl+comma");
        user.answer("^Settings", "alt+h ctrl+a 2 4 alt+b x Return");
        user.answer("could.not.be.applied", "Return");
        user.answer("^Settings", "alt+b ctrl+a BackSpace Return");
        user.press("ctrl+n");
        user.answer("New.game", "alt+b Home Down Down Return");
        user.expect_in_both_views("");
        CHECK(user.end_input() == 0);
    }
    User user{*screen, "", preferences.path().string()};
    user.press("ctrl+comma");
    user.answer("^Settings", "alt+t Up Return");
    user.drag("e2", "e4");
    user.expect_printed("Black plays");
    expect_saved(user, "game.pgn", "[Black \"Ivory computer2\"]");
    CHECK(user.end_input() == 0);
    const std::string remembered = read_file(preferences / "ivory" / "window.ini");
    for (const char* entry : {"hash=24\n", "threads=2\n", "size=@Size("})
        CHECK_MESSAGE(remembered.find(entry) != std::string::npos, remembered);
}

}  // namespace ivory::testing
