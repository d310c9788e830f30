#include "support/files.hpp"

#include <doctest/doctest.h>
#include <sys/stat.h>

#include <array>
#include <string>

#include "console/test_console.hpp"

namespace ivory::testing {
namespace {

std::string in_quotes(const std::filesystem::path& file) { return '"' + file.string() + '"'; }

TEST_CASE("a saved game loads with its history") {
    const ScratchFolder folder;
    for (const char* name : {"my game.pgn", "my game.XML"}) {
        const std::string file = in_quotes(folder / name);
        CHECK(!has(TestConsole{}.type("game human computer1;e4;save " + file + ";undo;d4;save").errors,
                   "Error"));
        TestConsole user;
        CHECK(has(user.type("load " + file).out, "4  _ P _ _\n"));
        CHECK(user.type("d5;undo 2;redo;history").out.ends_with("1. d4\n"));
        CHECK(!has(user.type("save " + file + " --force").errors, "Error"));
    }
    CHECK(has(read_file(folder / "my game.XML"), "<chessgame"));
}

TEST_CASE("load picks a game, and a failure leaves the current one") {
    const ScratchFolder folder;
    write_file(folder / "three.pgn", "1. e4 *\n\n1. f3 e5 2. g4 Qh4# 0-1\n\n1. e4 \x1b[2J *\n");
    const std::string load = "load " + in_quotes(folder / "three.pgn");
    TestConsole user;
    CHECK(user.type(load + " 2;score").out.ends_with("Checkmate! Black wins!\nWhite: 0\nBlack: 0\n"));
    CHECK(user.type(load).errors.starts_with("Note: "));
    const std::string errors = user.type(load + " 3").errors;
    CHECK(has(errors, "three.pgn:5"));
    CHECK(!has(errors, "\x1b"));
    CHECK(has(user.type("load my game.pgn").errors, "in quotes"));
    CHECK(has(user.type("load \"game.pgn").errors, "not closed"));
    CHECK(has(TestConsole{}.type("game human human;save").errors, "usage"));
    CHECK(user.type("history").out == "1. e4\n");
}

TEST_CASE("load takes a language and an encoding, and refuses a pipe") {
    const ScratchFolder folder;
    write_file(folder / "game.pgn", "[White \"\xC8\xE2\xE0\xED\"]\n\n1. e4 e5 2. Sf3 *\n");
    const std::string file = in_quotes(folder / "game.pgn");
    TestConsole user;
    CHECK(has(user.type("games --encoding windows-1251 " + file).out, "Иван"));
    CHECK(user.type("load " + file + " 1 --ENCODING=cp1251 --language german").errors == "");
    CHECK(user.session.state().tree.tag("White") == "Иван");
    CHECK(has(user.type("load " + file + " --language french").errors, "Sf3"));
    CHECK(has(user.type("load " + file + " --language klingon").errors, "klingon"));
    CHECK(has(user.type("load " + file + " --encoding none").errors, "none"));

    REQUIRE(mkfifo((folder / "pipe").c_str(), 0600) == 0);
    for (const char* command : {"load ", "games "})
        CHECK(user.type(command + in_quotes(folder / "pipe")).errors != "");
}

TEST_CASE("save takes a collection's encoding, and says when it has had to assume one") {
    const ScratchFolder folder;
    write_file(folder / "club.pgn", "[White \"\xC8\xE2\xE0\xED\"]\n\n1. e4 *\n");
    const std::string save = "save " + in_quotes(folder / "club.pgn");
    TestConsole user;
    CHECK(user.type("study;e4;" + save).errors == "");
    CHECK(has(user.type("study;comment é;" + save).errors, "was read as Windows-1252"));
    CHECK(has(user.type("study;comment Да;" + save).errors, "name its encoding with --encoding"));
    CHECK(user.type(save + " --encoding windows-1251;comment нет;save").errors == "");
    CHECK(read_file(folder / "club.pgn").ends_with("{\xC4\xE0} {\xED\xE5\xF2} *\n\n"));
    CHECK(has(user.type(save + " --force --encoding windows-1251").errors, "a new file is UTF-8"));
}

TEST_CASE("save spells the variant as it is told") {
    const ScratchFolder folder;
    const std::string file = in_quotes(folder / "game.pgn");
    TestConsole user;
    user.type("chess960 0;game human human;save " + file);
    CHECK(has(read_file(folder / "game.pgn"), "[Variant \"Chess960\"]"));
    CHECK(user.type("save --variant fischerandom;e4;save").errors == "");
    CHECK(has(read_file(folder / "game.pgn"), "[Variant \"fischerandom\"]"));
    TestConsole{}.type("load " + file + ";e5;save " + in_quotes(folder / "copy.pgn"));
    CHECK(has(read_file(folder / "copy.pgn"), "[Variant \"fischerandom\"]"));
}

TEST_CASE("save does not replace a file of another kind, even under a name that it has used") {
    const ScratchFolder folder;
    TestConsole user;
    user.type("game human human;save " + in_quotes(folder / "game.pgn"));
    write_file(folder / "game.pgn", "<svg/>");
    CHECK(has(user.type("save").errors, "--force"));
    CHECK(read_file(folder / "game.pgn") == "<svg/>");
    CHECK(user.type("save --force").errors == "");
}

TEST_CASE("a second game joins the first, and moves that were taken back with notes are saved as moves") {
    const ScratchFolder folder;
    const std::string file = in_quotes(folder / "games.pgn");
    TestConsole user;
    CHECK(user.type("game human human;e4;save " + file + ";new;d4;comment x;d5;undo 2;save " + file).errors ==
          "");
    CHECK(user.type("load " + file + " 1;history").out.ends_with("1. e4\n"));
    CHECK(user.type("load " + file + " 2;history").out.ends_with("1. d4 {x} 1... d5\n"));
    CHECK_FALSE(user.console.failed_to_save());
    CHECK(has(user.type("save " + in_quotes(folder / "board.PNG")).errors, ".png"));
    CHECK(user.console.failed_to_save());
}

TEST_CASE("tag sets, lists and removes tags") {
    TestConsole user;
    user.type("game human human;e4");
    CHECK(user.type("tag Event \"Club night\";tag white Ann Lee;tag Round -").errors == "");
    CHECK(user.type("tag event;tag White").out == "Event        Club night\nWhite        Ann Lee\n");
    CHECK_FALSE(has(user.type("tag").out, "Round"));
    for (const char* typed : {"tag a]b x", "tag FEN 8/8", "tag Result soon", "tag Nothing"})
        CHECK_MESSAGE(user.type(typed).errors != "", typed);
    CHECK(user.type("tag Result 0-1;score").out == "Black wins!\nWhite: 0\nBlack: 0\n");
}

TEST_CASE("my games are listed with their openings and opponents, and nobody is asked before a game goes") {
    const ScratchFolder folder;
    write_file(folder / "eco.pgn", "[ECO \"B00\"]\n[Opening \"King's pawn\"]\n\n1. e4 *\n");
    TestConsole user{at_keyboard(),
                     {.openings = formats::OpeningNames{folder / "eco.pgn"},
                      .data_folder = folder.path(),
                      .attended = true}};
    CHECK(user.type("games").out == "You have no games yet.\n");
    CHECK_FALSE(
        has(user.type("set name Ann;game human computer2;e4;resign;new human human;d4;abort").out, "anyway"));
    const std::string listed = user.type("games").out;
    CHECK(has(listed, "Ann             Ivory computer2 0-1  King's pawn\n"));
    CHECK(listed.ends_with("2 games.\n"));
    CHECK(user.type("games mine pawn").out.ends_with("1 of 2 games.\n"));
    CHECK(user.type("load mine 2;history").out.ends_with("1. d4\n"));
}

TEST_CASE("where games are not kept, a person is asked before an unsaved one is lost") {
    const ScratchFolder folder;
    const std::string file = in_quotes(folder / "game.pgn");
    TestConsole user{at_keyboard()};
    user.type("game human human;e4;save " + file);
    SUBCASE("not if it is saved") { CHECK(user.type("quit").out == final_score("0", "0")); }
    SUBCASE("if it is over") { CHECK(user.type("resign;quit").out.ends_with("Quit anyway (y/n)?\n")); }
    SUBCASE("by abort") { CHECK(user.type("e5;abort").out.ends_with("Abort anyway (y/n)?\n")); }
    SUBCASE("by quit") {
        user.type("e5");
        CHECK(user.type("quit;no;quit;").out ==
              "The game is not saved. Quit anyway (y/n)?\nThe game is not saved. Quit anyway (y/n)?\n");
        CHECK(user.type("quit;quit").out.ends_with(final_score("0", "0")));
    }
    SUBCASE("by load") {
        CHECK(user.type("e5;load " + file + ";n;history").out.ends_with("Load anyway (y/n)?\n1. e4 e5\n"));
        CHECK(user.type("load " + file + ";Y;history").out.ends_with("1. e4\n"));
    }
}

TEST_CASE("the students' scripts give the right result, or name their fault") {
    struct Expected {
        const char* name;
        const char* result;  ///< The end of the output, before the final score.
        const char* white;
        const char* black;
        int refusals;
        const char* fault;
    };
    constexpr auto scripts = std::to_array<Expected>({
        {"DanielMcIntosh-TestAIPipe2.txt", "", "0", "0", 0, ""},
        {"Dinhbaon-incheck.in", "abcdefgh\n", "0", "0", 1, "line 9: neither king may be in check"},
        {"Dinhbaon-pawn_1_row.in", "", "0", "0", 1, "one is on f1"},
        {"Dinhbaon-testCheckMateInOne.in", "Checkmate! White wins!\n", "1", "0", 1, "the game is over"},
        {"Yu-Xu-fastMateTest.in", "Checkmate! Black wins!\n", "0", "1", 0, ""},
        {"allxn753-computer1.in", "Black wins!\n", "0", "1", 4, "the computer plays that side"},
        {"d62liu-02_stalemate.txt", "", "0", "0", 1, "the king on c6 is in the way"},
        {"d62liu-07_promotion_all_types.txt", "insufficient material!\n", "3", "1", 1, "over"},
        {"d62liu-13_multi_game_score.txt", "Checkmate! White wins!\n", "2", "1", 0, ""},
        {"eipie-test14.in", "", "0", "0", 15, "line 2: a game is running"},
        {"eipie-test17.in", "", "0", "0", 9, "line 2: a game is running"},
        {"eipie-test8.in", "abcdefgh\n", "0", "0", 0, ""},
        {"pacman-ty-pawnpromote.in", "", "0", "0", 2, "line 6: no game is running"},
        {"pacman-ty-weird.in", "", "0", "0", 2, "one is on h8"},
        {"shubhampatel6103-castleWhileCheck.in", "White wins!\n", "1", "0", 1, "f8"},
    });
    const auto folder = shared_data("console-scripts");
    if (!folder) return;
    for (const Expected& script : scripts) {
        const Printed printed = TestConsole{}.run(read_file(*folder / script.name));
        CAPTURE(std::string{script.name});
        CAPTURE(printed.errors);
        CHECK(printed.out.ends_with(script.result + final_score(script.white, script.black)));
        CHECK(count_of(printed.errors, "\n") == script.refusals);
        CHECK(has(printed.errors, script.fault));
    }
}

}  // namespace
}  // namespace ivory::testing
