#include <doctest/doctest.h>

#include "support/games.hpp"
#include "window/user.hpp"

namespace ivory::testing {

TEST_CASE("a game is saved and opened again, and a file that will not load leaves it") {
    const Screen* screen = Screen::open_for("save and load");
    if (screen == nullptr) return;
    User user{*screen};
    write_file(user.folder() / "bad.pgn", "1. e4 e5 2. Ke3 *\n");
    user.type("game human human");
    user.expect_in_both_views("");
    user.drag("e2", "e4");
    user.drag("c7", "c5");

    user.press("ctrl+s");
    user.answer("Save.the.game", "Return", "first");
    user.wait_until("first.pgn", [&] { return exists(user.folder() / "first.pgn"); });
    CHECK(read_file(user.folder() / "first.pgn").find("1. e4 c5 *") != std::string::npos);
    user.drag("g1", "f3");
    user.press("ctrl+shift+s");
    user.answer("Save.the.game", "Return", "second.xml");
    user.drag("d7", "d6");

    user.press("ctrl+o");
    user.answer("Open.a.game", "Return", "bad.pgn");
    user.answer("could.not.be.opened", "Return");
    user.drag("d2", "d4");
    user.expect_in_both_views("e2e4 c7c5 g1f3 d7d6 d2d4");

    user.press("ctrl+o");
    user.answer("Open.a.game", "Return", "first.pgn");
    user.expect_in_both_views("e2e4 c7c5");
    user.press("ctrl+o");
    user.answer("Open.a.game", "Return", "second.xml");
    user.expect_in_both_views("e2e4 c7c5 g1f3");
    user.press("ctrl+z");
    user.expect_in_both_views("e2e4 c7c5");
    CHECK(user.end_input() == 0);
}

TEST_CASE("a copied FEN is pasted as the next game's position") {
    const Screen* screen = Screen::open_for("copy and paste of FEN");
    if (screen == nullptr) return;
    User user{*screen};
    user.type("game human human\nd4\nNf6");
    user.expect_in_both_views("d2d4 g8f6");
    user.press("Left ctrl+c End ctrl+v");
    user.expect_on_screen(game_of("d2d4").position().board());
    user.type("fen");
    user.expect_printed("rnbqkbnr/pppppppp/8/8/3P4/8/PPP1PPPP/RNBQKBNR b KQkq - 0 1");
    CHECK(user.end_input() == 0);
}

TEST_CASE("a game is picked from a collection whose first is damaged") {
    const Screen* screen = Screen::open_for("a file of several games");
    if (screen == nullptr) return;
    User user{*screen};
    write_file(user.folder() / "three.pgn", "1. Ke2 *\n\n1. d4 d5 *\n\n1. c4 *\n");
    user.press("ctrl+o");
    user.answer("Open.a.game", "Return", "three.pgn");
    user.answer("Which.game", "Return", "2");
    user.expect_in_both_views("d2d4 d7d5");
    user.press("ctrl+g");
    user.answer("Which.game", "BackSpace Down Down Return");
    user.expect_in_both_views("c2c4");
    CHECK(user.end_input() == 0);
}

TEST_CASE("a collection's filter needs every word, and ignores case and accents") {
    const Screen* screen = Screen::open_for("the filter of a collection");
    if (screen == nullptr) return;
    User user{*screen};
    const auto game = [](const std::string& white, const std::string& result, const std::string& move) {
        return "[White \"" + white + "\"]\n[Result \"" + result + "\"]\n\n1. " + move + ' ' + result + "\n\n";
    };
    write_file(user.folder() / "club.pgn",
               game("Lasker", "1-0", "e4") + game("Réti", "0-1", "c4") + game("Réti", "1-0", "Nf3"));
    user.press("ctrl+o");
    user.answer("Open.a.game", "Return", "club.pgn");
    user.answer("Which.game", "space 1 minus 0 Return", "RETI");
    user.expect_in_both_views("g1f3");
    CHECK(user.end_input() == 0);
}

TEST_CASE("a file on the command line is opened, and a copied game is pasted with its notes") {
    const Screen* screen = Screen::open_for("a file argument, and pasting PGN");
    if (screen == nullptr) return;
    const ScratchFolder files;
    // The pieces are learnt from the screen, so the game must still be at its start.
    write_file(files / "game.pgn", "[Event \"Odd\"]\n\n{<b>Odd</b>} *\n");
    User user{*screen, "'" + (files / "game.pgn").string() + "'"};
    user.expect_in_both_views("");
    user.drag("a2", "a3");
    user.expect_in_both_views("a2a3");
    user.press("ctrl+shift+c ctrl+z");
    user.expect_in_both_views("");
    user.press("ctrl+v");
    user.expect_in_both_views("a2a3");
    user.type("history");
    user.expect_printed("{<b>Odd</b>} 1. a3");
    CHECK(user.end_input() == 0);
}

TEST_CASE("a game that was left is resumed, and found among my games once it is replaced") {
    const Screen* screen = Screen::open_for("my games");
    if (screen == nullptr) return;
    const ScratchFolder data;
    {
        User user{*screen, "", data.path().string()};
        user.type("game human human\nd4");
        user.expect_in_both_views("d2d4");
        user.press("ctrl+q");
        CHECK(user.exit_status() == 0);
    }
    User user{*screen, "", data.path().string()};
    user.press("ctrl+u");
    user.expect_in_both_views("d2d4");
    user.press("ctrl+t");
    user.expect_in_both_views("");
    user.press("ctrl+m");
    user.answer("My.games", "Return");
    user.expect_in_both_views("d2d4");
    CHECK(user.end_input() == 0);
}

TEST_CASE("if games cannot be kept, closing during set-up offers to save the finished game, and does") {
    const Screen* screen = Screen::open_for("saving on the way out");
    if (screen == nullptr) return;
    User user{*screen};
    std::filesystem::create_directory(user.folder() / "ivory");
    write_file(user.folder() / "ivory" / "current", "not a folder");
    user.type("game human human\ne4\nresign\nsetup");
    user.expect_on_screen(Board{});
    user.press("ctrl+q");
    user.answer("Unsaved", "alt+s");
    user.answer("Save.the.game", "Return", "last");
    CHECK(user.exit_status() == 0);
    CHECK(read_file(user.folder() / "last.pgn").find("1. e4 1-0") != std::string::npos);
}

}  // namespace ivory::testing
