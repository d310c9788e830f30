// Variations, notes, retry, and getting games in.

#include <doctest/doctest.h>

#include <string>

#include "console/test_console.hpp"
#include "support/files.hpp"

namespace ivory::testing {
namespace {

using session::Phase;

constexpr std::string_view five_plies = "game human human;e4;e5;Nf3;Nc6;Bb5";
// The knight keeps White's lead small: far ahead, a missed mate is less than a blunder.
constexpr std::string_view missed_mates =
    "fen 6k1/5ppp/8/7n/8/8/5PPP/R5K1 w;game human human;Kf1;Kh8;Ke1;resign";

TEST_CASE("prev, next and goto show a board, and change nothing") {
    TestConsole user;
    user.type(five_plies);
    CHECK(user.type("prev").out.ends_with("  abcdefgh\nAfter 2... Nc6.\n"));
    CHECK(user.type("prev 9").out.ends_with("At the start.\n"));
    CHECK(has(user.type("prev").errors, "no earlier move"));
    CHECK(user.type("next 2").out.ends_with("After 1... e5.\n"));
    for (const char* typed : {"goto 2", "goto 2.", "GOTO 2 ."})
        CHECK(user.type(typed).out.ends_with("After 2. Nf3.\n"));
    for (const char* typed : {"goto 1...", "goto 1…"})
        CHECK(user.type(typed).out.ends_with("After 1... e5.\n"));
    CHECK(user.fen() == "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2\n");
    CHECK(has(user.type("goto 3...").errors, "from 1. to 3."));
    CHECK(has(user.type("goto e4").errors, "not a move number"));
    CHECK(user.type("goto end").out.ends_with("  abcdefgh\n"));
    CHECK(has(user.type("next").errors, "no later move"));
    CHECK(user.type("history").out == "1. e4 e5 2. Nf3 Nc6 3. Bb5\n");
    CHECK(
        user.type("fen 4k3/8/8/8/8/8/8/R3K3 b - - 0 12;abort;fen 4k3/8/8/8/8/8/8/R3K3 b - - 0 12;game human "
                  "human;Kd7;Ra2;goto 12...")
            .out.ends_with("After 12... Kd7.\n"));
}

TEST_CASE("variations, comments and marks are listed and saved") {
    const ScratchFolder folder;
    const std::string file = '"' + (folder / "study.pgn").string() + '"';
    TestConsole user;
    user.type(five_plies);
    CHECK(user.type("resign;goto 2;d6").out.ends_with("In a variation, after 2... d6.\n"));
    CHECK(user.type("mark !?;comment Philidor's;d4;save " + file).errors == "");
    const std::string history = "1. e4 e5 2. Nf3 Nc6 (2... d6!? {Philidor's} 3. d4) 3. Bb5\n";
    CHECK(user.type("history;score").out == history + "White: 1\nBlack: 0\n");
    CHECK(TestConsole{}.type("load " + file + ";history").out.ends_with("White wins!\n" + history));

    CHECK(user.type("prev").out.ends_with("after 2... d6!?\n{Philidor's}\n"));
    CHECK(has(user.type("mark !!!").errors, "not a mark"));
    CHECK(user.type("mark -;comment -;promote;history").out.ends_with("2. Nf3 d6 (2... Nc6 3. Bb5) 3. d4\n"));
    CHECK(user.type("goto 2;Nc6;prune;history").out.ends_with("1. e4 e5 2. Nf3 d6 3. d4\n"));
}

TEST_CASE("study, revert, play and again") {
    TestConsole user;
    CHECK(user.type("study 4k3/8/8/8/8/8/4P3/4K3 b;comment Opposition.;Kd7;mark ?;revert;history")
              .out.ends_with("{Opposition.} 1... Kd7\n"));
    CHECK(has(user.type("resign").errors, "this is a study"));
    CHECK(has(user.type("play computer1;Kd2").out, "Black plays "));
    CHECK(user.type("again;fen").out.ends_with("8/3k4/8/8/8/8/4P3/4K3 w - - 1 2\n"));
}

TEST_CASE("a comment cannot steer the terminal") {
    TestConsole user;
    CHECK(user.type("game human human;comment \x1b[2J;history").out.ends_with("{?[2J}\n"));
}

TEST_CASE("a variation's mate is not announced as the result") {
    const std::string out = TestConsole{}.run("game human human;f3;e5;resign black;g4;Qh4").out;
    CHECK(out.ends_with("In a variation, after 2... Qh4#. White is mated.\n" + final_score("1", "0")));
}

TEST_CASE("the debugging commands look at the board on view") {
    TestConsole user;
    user.type("game human human;f3;e5;g4;Qh4");
    CHECK(user.fen().starts_with("rnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/"));
    CHECK(user.type("moves").out == "No legal moves.\n");
    CHECK(user.type("prev;hint depth 3").out.ends_with("Hint: Qh4#\n"));
    CHECK(user.type("chess960 0;fen").out.starts_with("bbqnnrkr/"));
    CHECK(user.type("prev;fen").out.ends_with(" b KQkq - 0 2\n"));
}

TEST_CASE("threat names the move after a pass") {
    CHECK(TestConsole{}
              .type("time 20;game human human;e4;e5;Bc4;Nc6;Qh5;threat")
              .out.ends_with("Threat: 4. Qxf7# (#1 for White)\n"));
}

TEST_CASE("retry goes through the mistakes") {
    TestConsole user;
    user.type(std::string{missed_mates} + ";review depth 5");
    CHECK(has(user.type("history").out, "1. Kf1?? {"));
    CHECK(user.type("retry white")
              .out.ends_with("Mistake 1 of 2: 1. Kf1?? was played. Find a better move for White.\n"));
    CHECK(user.type("Ra2").out.ends_with("Try again.\n"));
    CHECK(user.type("history").out == "1. Kf1 Kh8 2. Ke1\n");
    CHECK(user.type("Ra8").out.ends_with("Ra8# is good.\n"));
    CHECK(has(user.type("retry next").out, "Mistake 2 of 2: 2. Ke1??"));
    CHECK(user.type("retry show").out.ends_with("The best move is Ra8#.\n"));
    CHECK(user.type("retry").out == "You found a better move for 0 of White's 2 mistakes.\n");
    CHECK(has(user.type("retry stop").errors, "no mistake is being retried"));
}

TEST_CASE("PGN is pasted at the prompt") {
    for (const char* text : {
             "[Event \"a {b\"]\n[White \"Ann\"]\n\n1. e4 e5\n\n2. Nf3 1-0",
             "1. e4 e5 2. Nf3 1 – 0",
             "1. e4 e5\n2. Nf3\n",
             "1. e4 e5\n2. Nf3",
             "[pgn]\n[White \"Ann\"]\n1. e4 e5 2. Nf3 *\n[/pgn]",
         }) {
        CAPTURE(std::string{text});
        for (const bool typed : {false, true}) {
            TestConsole user{typed ? at_keyboard() : console::DisplayMode{}};
            const Printed printed = user.type(std::string{text} + "\nhistory");
            CHECK(printed.errors == "");
            CHECK(printed.out.ends_with("1. e4 e5 2. Nf3\n"));
        }
    }
    CHECK(TestConsole{}
              .type("1. e4 {then\nquit\n\n# 1-0\n} e5 *\nhistory")
              .out.ends_with("1. e4 {then quit  # 1-0} 1... e5\n"));
    CHECK(has(TestConsole{}.type("1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5 4. 0-0\n0-0 *\nhistory").out, "4. O-O O-O"));
    const Printed unclosed = TestConsole{}.run("1. e4 e5 {no end");
    CHECK(has(unclosed.errors, "Error in line 1: "));
    CHECK(unclosed.out == final_score("0", "0"));
}

TEST_CASE("a paste asks before it replaces a running game, and a numbered move is no paste") {
    TestConsole user{at_keyboard()};
    user.type("game human human;d4");
    CHECK(user.type("1... d5").errors != "");
    CHECK(user.type("1. e4 e5 *\n").out.ends_with("Paste anyway (y/n)?\n"));
    CHECK(user.type("y;history").out.ends_with("1. e4 e5\n"));
    CHECK(TestConsole{}.type("1. e4;game human human;1. e4 e5;d4;history").out.ends_with("1. d4\n"));
}

TEST_CASE("games lists a collection, or those of its games that match") {
    const ScratchFolder folder;
    write_file(folder / "club.pgn",
               "[White \"Ann\"]\n[Black \"Bob\"]\n[Date \"2020.01.02\"]\n[Result \"1-0\"]\n\n1. e4 1-0\n\n"
               "[White \"Cy\"]\n[Black \"Ann\"]\n\n1. e5 *\n");
    const std::string games = "games \"" + (folder / "club.pgn").string() + '"';
    TestConsole user;
    CHECK(user.type(games).out ==
          "     1  Ann                       Bob                       2020.01.02  1-0\n"
          "     2  Cy                        Ann                       ?           *\n2 games.\n");
    CHECK(user.type(games + " ANN 2020").out.ends_with("1-0\n1 of 2 games.\n"));
    CHECK(user.type("games none.pgn").errors.starts_with("Error in line 3: "));
}

TEST_CASE("history names the opening, and save adds no tag for it") {
    const ScratchFolder folder;
    write_file(folder / "eco.pgn",
               "[ECO \"C60\"]\n[Opening \"Ruy Lopez\"]\n\n1. e4 e5 2. Nf3 Nc6 3. Bb5 *\n");
    TestConsole user{{}, {.openings = formats::OpeningNames{folder / "eco.pgn"}}};
    user.type(five_plies);
    CHECK(user.type("a6;history").out.ends_with("Opening: C60 Ruy Lopez\n1. e4 e5 2. Nf3 Nc6 3. Bb5 a6\n"));
    user.type("save \"" + (folder / "game.pgn").string() + '"');
    CHECK(!has(read_file(folder / "game.pgn"), "C60"));
}

TEST_CASE("at a terminal a move starts a game against the computer, and in a script it does not") {
    CHECK(has(TestConsole{}.type("e4").errors, "no game is running"));
    TestConsole user{at_keyboard()};
    CHECK(user.type("time 1;e5").errors != "");
    CHECK(user.session.state().phase() == Phase::idle);
    CHECK(has(user.type("g1;f3").out, "Black plays "));
    CHECK(user.type("takeback;history").out.ends_with("No moves yet.\n"));
}

TEST_CASE("new, exit and ? work") {
    TestConsole user{at_keyboard()};
    CHECK(user.type("?").out == user.type("help").out);
    user.type("new");
    CHECK(user.session.state().seats.only_human() == Colour::white);
    CHECK(user.type("new human human;e4;new").out.ends_with("Start anyway (y/n)?\n"));
    CHECK(user.type("y;history").out.ends_with("No moves yet.\n"));
    CHECK(user.session.state().seats == session::Seats{});
    CHECK(user.type("e4;resign;e5;exit").out.ends_with("The game is not saved. Quit anyway (y/n)?\n"));
    CHECK(user.type("y").out == final_score("1", "0"));
}

TEST_CASE("resign concedes for the side named, or at a terminal for the human") {
    const std::string game = "game human computer1;e4;";
    CHECK(TestConsole{}.type(game + "resign").out.ends_with("White wins!\n"));
    CHECK(TestConsole{}.type(game + "resign WHITE").out.ends_with("Black wins!\n"));
    CHECK(TestConsole{at_keyboard()}.type(game + "resign").out.ends_with("Black wins!\n"));
    CHECK(TestConsole{at_keyboard()}.type(game + "resign black").out.ends_with("White wins!\n"));
}

TEST_CASE("undo N says how many plies it took back, if not N") {
    TestConsole user;
    user.type(five_plies);
    CHECK(user.type("undo 2").out.ends_with("  abcdefgh\n"));
    CHECK(user.type("resign;undo 2").out.ends_with("Took back 1 ply.\n"));
    CHECK(user.type("undo 9").out.ends_with("Took back 2 plies.\n"));
}

}  // namespace
}  // namespace ivory::testing
