#include <doctest/doctest.h>

#include <string>
#include <utility>

#include "console/test_console.hpp"

namespace ivory::testing {
namespace {

using namespace std::chrono_literals;
using session::Phase;

constexpr std::string_view start_board =
    "8 rnbqkbnr\n7 pppppppp\n6  _ _ _ _\n5 _ _ _ _ \n4  _ _ _ _\n3 _ _ _ _ \n2 PPPPPPPP\n1 RNBQKBNR\n\n  "
    "abcdefgh\n";
constexpr std::string_view fools_mate = "game human human;f3;e5;g4;Qh4";
constexpr std::string_view before_promotion = "fen 8/P6p/8/8/8/7k/8/K7 w;game human human";

TEST_CASE("plain output is the board, the status and the final score") {
    CHECK(TestConsole{}.run("").out == final_score("0", "0"));
    CHECK(TestConsole{}.run("game human human").out == std::string{start_board} + final_score("0", "0"));
    CHECK(TestConsole{}.run("game human human;resign;quit;game human human").out ==
          std::string{start_board} + "Black wins!\n" + final_score("0", "1"));
    const Printed mate = TestConsole{}.run(fools_mate);
    CHECK(count_of(mate.out, "abcdefgh") == 5);
    CHECK(mate.out.ends_with("  abcdefgh\nCheckmate! Black wins!\n" + final_score("0", "1")));
    CHECK(mate.errors.empty());
}

TEST_CASE("each status is one line after the board") {
    for (const auto& row : {
             std::pair{"game human human;e4;f5;Qh5", "Black is in check."},
             {"fen k7/8/2K5/1Q6/8/8/8/8 w;game human human;Qb6", "Stalemate!"},
             {"fen k7/8/1QK5/8/8/8/8/8 b;game human human", "Stalemate!"},
             {"game human human;Nf3;Nf6;Ng1;Ng8;Nf3;Nf6;Ng1;Ng8", "Draw by repetition!"},
             {"fen k7/8/8/8/8/8/8/KR6 w - - 99 80;game human human;Rc1", "Draw by the fifty-move rule!"},
             {"fen k7/8/8/8/8/8/1r6/K7 w;game human human;Kxb2", "Draw by insufficient material!"},
             {"fen k7/8/8/8/8/8/8/K6r w;game human human", "White is in check."},
         }) {
        const auto& [script, status] = row;
        CAPTURE(std::string{row.first});
        CHECK(TestConsole{}.type(script).out.ends_with(std::string{"  abcdefgh\n"} + status + "\n"));
    }
}

TEST_CASE("points add up by colour, and only for finished games") {
    const Printed printed = TestConsole{}.run(
        "game human human;e4;resign;game human human;draw;yes;game human human;e4;abort;score;game human "
        "human;d4");
    CHECK(has(printed.out, "White wins!\n"));
    CHECK(count_of(printed.out, "White: 1.5\nBlack: 0.5\n") == 2);
    CHECK(printed.out.ends_with(final_score("1.5", "0.5")));
}

TEST_CASE("every way of typing a move plays it") {
    for (const char* typed :
         {"move e2 e4", "MOVE E2 E4", "e2 e4", "e2e4", "e2-e4", "move e2e4", "e4", "move e4", "E 2 E 4",
          "E,2 E,4", "(5, 2) (5, 4)", "5,2 5,4", "e2;e4", "move E 2;(5, 4)", "g1;e2;5,4", "e2;e2;e4",
          "\tmove  e2\te4 ", "# a note;;e4", "move\u00A0e2\u00A0e4"}) {
        CAPTURE(std::string{typed});
        TestConsole user;
        user.type("GAME Human HUMAN");
        CHECK(user.type(typed).errors == "");
        CHECK(user.fen() == "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1\n");
    }
    for (const char* typed : {"O-O", "0-0", "o-o", "move e1 g1", "move e1 h1", "e1;g1", "e1;h1"}) {
        CAPTURE(std::string{typed});
        TestConsole user;
        user.type("fen 4k3/8/8/8/8/8/8/4K2R w K;game human human");
        user.type(typed);
        CHECK(user.fen().starts_with("4k3/8/8/8/8/8/8/5RK1 b"));
    }
}

TEST_CASE("a lone square picks a man up") {
    TestConsole user;
    user.type("game human human");
    CHECK(user.type("g1").out == "The knight on g1: Nf3 Nh3\n");
    CHECK(has(user.type("e4").errors, "knight does not move that way"));
    user.type("f3");
    CHECK(user.type("history").out == "1. Nf3\n");
    CHECK(has(user.type("a8").errors, "rook"));
}

TEST_CASE("a refusal names the line and the cause, and changes nothing") {
    for (const auto& row : {
             std::pair{"move e5 e6", "empty"},
             {"move a7 a6", "opponent"},
             {"move f1 f3", "a bishop does not move that way"},
             {"move d1 d6", "the pawn on d4 is in the way"},
             {"move c3 d5", "the knight is pinned by the bishop on b4"},
             {"move e2 e9", "not on the board"},
             {"move", "human"},
             {"game human human", "a game is running"},
             {"setup", "a game is running"},
             {"fen 4k3/8/8/8/8/8/8/4K3 w", "a game is running"},
             {"chess960", "a game is running"},
             {"players human", "the usage is 'players WHITE BLACK'"},
             {"players human computer6", "levels go from 1 to 5"},
             {"cvc", "both players must be computers"},
             {"resign now", "the usage is 'resign [white|black]'"},
             {"abort now", "'abort' takes nothing after it"},
             {"undo 0", "from 1 to"},
             {"redo", "nothing to redo"},
             {"auto maybe", "the usage is 'auto on|off'"},
             {"flip over", "the usage is 'flip [auto]'"},
             {"time fast", "not 'fast'"},
             {"clock soon", "soon"},
             {"+ K e1", "works only in set-up"},
             {"mvoe e2 e4", "did you mean 'move'?"},
             {"analyze", "did you mean 'analyse'?"},
             {"q", "did you mean 'quit'?"},
             {"xylophone", "'help' lists them"},
             {"\x1b[2Jboom", "unknown command '?[2Jboom'"},
         }) {
        const auto& [typed, cause] = row;
        CAPTURE(std::string{row.first});
        TestConsole user;
        user.type("game human human;d4;e6;Nc3;Bb4");
        const std::string before = user.fen();
        const Printed printed = user.type(typed);
        CAPTURE(printed.errors);
        CHECK(printed.out == "");
        CHECK(printed.errors.starts_with("Error in line 7: "));
        CHECK(has(printed.errors, cause));
        CHECK(user.fen() == before);
    }
}

TEST_CASE("a script's promotion takes a letter from the next line, or else makes a queen") {
    for (const auto& row : {std::pair{"move a7 a8 R", "R7"},
                            {"a7a8n", "N7"},
                            {"a8=B", "B7"},
                            {"move a7 a8;r", "R7"},
                            {"a8;;N", "N7"},
                            {"a7;a8;Q", "Q7"}}) {
        const auto& [typed, rank] = row;
        CAPTURE(std::string{row.first});
        TestConsole user;
        user.type(before_promotion);
        CHECK(!has(user.type(typed).out, "queen"));
        CHECK(user.fen().starts_with(rank));
    }
    TestConsole user;
    user.type(before_promotion);
    SUBCASE("the next line is executed after the computer's answer") {
        const std::string out = user.type("players human computer1;auto on;move a7 a8;history").out;
        CHECK(out.starts_with("No piece was named, so the pawn becomes a queen.\n8 Q"));
        CHECK(out.find("Black plays") < out.find("1. a8=Q "));
    }
    SUBCASE("at the end of the input") { CHECK(has(user.run("move a7 a8").out, "becomes a queen.\n8 Q")); }
}

TEST_CASE("a person is asked for the piece") {
    TestConsole user{at_keyboard()};
    user.type(before_promotion);
    CHECK(user.type("a8").out.starts_with("Promote to"));
    SUBCASE("until it is named") {
        CHECK(user.type("king").out.starts_with("Promote to"));
        CHECK(user.type("n").out.starts_with("8 N"));
    }
    SUBCASE("or quits") {
        user.type("quit");
        CHECK(user.console.finished());
    }
    SUBCASE("or presses Ctrl-C") {
        user.console.interrupt();
        CHECK(has(user.type("r").errors, "unknown command"));
    }
    SUBCASE("in vain if another view has moved") {
        user.session.enter_move(Move{Square::at(0, 0), Square::at(1, 0)});
        CHECK(has(user.type("r").errors, "the position has changed"));
    }
}

TEST_CASE("a computer moves when asked, and says so before the board") {
    TestConsole user;
    user.type("fen 7k/8/6K1/8/8/8/8/R7 w;game computer[4] human");
    CHECK(user.type("").out == "");
    CHECK(has(user.type("Ra2").errors, "the computer plays that side"));
    const std::string out = user.type("move").out;
    CHECK(out.starts_with("White plays Ra8#.\n8 R"));
    CHECK(out.ends_with("Checkmate! White wins!\n"));

    TestConsole typed{at_keyboard()};
    typed.type("time 1;game computer human");
    CHECK(typed.type("").out.starts_with("White plays "));
    CHECK(typed.type("").out == "");
}

TEST_CASE("auto answers a human, and undo goes back to the human's turn") {
    TestConsole user;
    CHECK(!has(user.type("game human computer1;e4").out, "plays"));
    CHECK(count_of(user.type("auto on;Nf3").out, "Black plays") == 2);
    user.type("undo");
    CHECK(user.session.state().main_line.moves().size() == 2);
    CHECK(!has(user.type("auto off;Nc3").out, "plays"));
}

TEST_CASE("cvc plays to the end, the same way for the same seed") {
    const auto play = [](std::uint64_t seed) {
        TestConsole user{{}, {.seed = seed}};
        std::string out = user.type("fen 4k3/pp6/8/8/8/8/PP6/4K3 w - - 80;game computer2 computer3;cvc").out;
        CHECK(user.session.state().phase() == Phase::over);
        return out;
    };
    CHECK(play(7) == play(7));
    CHECK(play(7) != play(8));
}

TEST_CASE("Ctrl-C stops cvc and keeps the game") {
    TestConsole user;
    user.type("game computer1 computer1;move");
    user.console.feed("cvc");
    CHECK(user.console.has_long_task());
    user.console.interrupt();
    CHECK(user.collect().out == "Stopped.\n");
    CHECK(user.session.state().phase() == Phase::playing);
    CHECK(user.session.state().main_line.moves().size() == 1);
}

TEST_CASE("a draw is offered") {
    CHECK(TestConsole{}
              .type("fen k7/8/8/8/8/8/8/KQ6 w;game human computer1;draw")
              .out.ends_with("Draw by agreement!\n"));
    CHECK(TestConsole{}
              .type("fen kq6/8/8/8/8/8/8/K7 w;game human computer1;draw")
              .out.ends_with("Black declines the draw.\n"));
    TestConsole user;
    user.type("game human human");
    CHECK(user.type("draw;no").out ==
          "White offers a draw. Does Black accept (yes or no)?\nBlack declines the draw.\n");
    CHECK(user.type("draw;draw").out.ends_with("Draw by agreement!\n"));
}

TEST_CASE("undo reopens a game and takes back its points; redo ends it again") {
    TestConsole user;
    user.type(fools_mate);
    CHECK(user.type("undo;score").out.ends_with("  abcdefgh\nWhite: 0\nBlack: 0\n"));
    CHECK(user.type("undo 99").out == std::string{start_board} + "Took back 3 plies.\n");
    CHECK(
        user.type("redo 4;score").out.ends_with("  abcdefgh\nCheckmate! Black wins!\nWhite: 0\nBlack: 1\n"));
    CHECK(user.type("history").out == "1. f3 e5 2. g4 Qh4#\n");
}

TEST_CASE("a fallen flag ends the game") {
    for (const auto& [first, verdict] :
         {std::pair{"b", "White wins on time!\n"}, {"w", "Draw: out of time against a bare king!\n"}}) {
        TestConsole user;
        CHECK(user.type("clock;clock 0.5+3;clock").out ==
              "The next game has no clock.\nThe next game's clock is 0.5+3.\n");
        user.type(std::string{"fen k7/8/8/8/8/8/8/KR6 "} + first + ";game human human");
        user.now += 31s;
        CHECK(user.collect().out == verdict);
        user.type("clock off;game human human");
        CHECK(!user.session.state().running_clock());
    }
}

TEST_CASE("flip turns the board") {
    TestConsole user;
    user.type("game human human");
    const std::string turned = user.type("flip;board").out;
    CHECK(turned.starts_with("1 RNBKQBNR\n2 PPPPPPPP\n3  _ _ _ _\n"));
    CHECK(turned.ends_with("\n  hgfedcba\n"));
    CHECK(user.type("flip auto;board").out == start_board);
    CHECK(user.type("e4").out.ends_with("hgfedcba\n"));
}

TEST_CASE("hint and time") {
    TestConsole user;
    CHECK(user.type("time").out == "The full engine thinks for 1000 ms.\n");
    CHECK(user.type("time 5;fen k7/8/8/8/8/8/1q6/K7 w;hint").out == "Hint: Kxb2\n");
    CHECK(user.session.thinking_time() == 5ms);
}

TEST_CASE("review names the blunder, and sums each side up") {
    TestConsole user;
    CHECK(!user.type("review").errors.empty());
    user.type("fen k7/8/8/8/8/1r6/7P/K7 b;game human human;Rb2;Kxb2");
    const std::string out = user.type("review depth 5").out;
    CHECK(has(out, "1... Rb2??"));
    CHECK(count_of(out, ": accuracy ") == 2);
}

TEST_CASE("a rating is a player") {
    CHECK(has(TestConsole{}.type("game Elo600 human;move").out, "White plays "));
}

TEST_CASE("another view's moves are printed, and keep only a script waiting") {
    for (const bool typed : {false, true}) {
        TestConsole user{typed ? at_keyboard() : console::DisplayMode{}};
        user.type("auto on;game human computer1");
        user.session.enter_move(Move{Square::at(4, 1), Square::at(4, 3)});
        CHECK(user.console.busy() == !typed);
        CHECK(count_of(user.collect().out, "4  _ _P_ _\n") == 2);
    }
}

}  // namespace
}  // namespace ivory::testing
