// Setting a position up, and looking into it.

#include <doctest/doctest.h>

#include <string>
#include <utility>

#include "console/test_console.hpp"
#include "support/files.hpp"

namespace ivory::testing {
namespace {

constexpr std::string_view usual_fen = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1\n";

TEST_CASE("set-up prints the board after + and - alone") {
    TestConsole user;
    CHECK(user.type("setup;start;clear;= BLACK").out == "");
    CHECK(user.type("+ Q e1").out.ends_with("2  _ _ _ _\n1 _ _ Q _ \n\n  abcdefgh\n"));
    CHECK(count_of(user.type("+K E 1;+ k 5,8;+Rh1;+ r a8;+ n b5;-b5;- c3").out, "abcdefgh") == 7);
    CHECK(user.type("done;fen").out == "r3k3/8/8/8/8/8/8/4K2R b Kq - 0 1\n");
    user.type("game human human;resign;game human human");
    CHECK(user.fen() == usual_fen);
}

TEST_CASE("start fills the board, and cancel has no effect") {
    CHECK(TestConsole{}.type("setup;start;done;fen").out == usual_fen);
    CHECK(TestConsole{}.type("setup;+ K a1;+ k h8;cancel;fen").out.ends_with(usual_fen));
}

TEST_CASE("set-up says which rule fails, and stays") {
    for (const auto& row : {
             std::pair{"- e1;done", "exactly one king"},
             {"+ k d7;done", "exactly one king"},
             {"+ P a1;done", "no pawn may stand"},
             {"+ N f6;- a2;done", "in check"},
             {"+ Q d4;done", "at most 16"},
             {"+ X e4", "'X' is not a piece"},
             {"+ K e9", "'e9' is not a square"},
             {"+ K", "the usage is '+ PIECE SQUARE'"},
             {"= green", "the usage is '= white|black'"},
             {"game human human", "does not work in set-up"},
             {"e2 e4", "does not work in set-up"},
             {"dnoe", "did you mean 'done'?"},
         }) {
        const auto& [typed, cause] = row;
        CAPTURE(std::string{row.first});
        TestConsole user;
        user.type("setup;start");
        CHECK(has(user.type(typed).errors, cause));
        CHECK(user.session.state().phase() == session::Phase::setting_up);
    }
    CHECK(TestConsole{}.type("setup;quit").out == final_score("0", "0"));
}

TEST_CASE("fen and chess960 serve the next game") {
    TestConsole user;
    CHECK(user.type("chess960 0;fen").out == "bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w KQkq - 0 1\n");
    CHECK(user.type("chess960").out.starts_with("Chess960 start "));
    CHECK(has(user.type("chess960 960").errors, "from 0 to 959"));
    CHECK(has(user.type("fen 8/8/8/8/8/8/8/8 w").errors, "king"));
    user.type("fen \"4k3/8/8/8/8/8/8/5KR1 w G - 0 1\";game human human;move f1 g1");
    CHECK(user.fen().starts_with("4k3/8/8/8/8/8/8/5RK1 b"));
}

TEST_CASE("moves and attackers") {
    TestConsole user;
    CHECK(user.type("moves").out.starts_with("20 moves: Na3 Nc3 Nf3 Nh3 a3 a4 "));
    CHECK(user.type("moves g1").out == "2 moves: Nf3 Nh3\n");
    CHECK(has(user.type("moves e4").errors, "empty"));
    CHECK(user.type("attackers f3").out == "White: knight on g1, pawn on e2, pawn on g2\nBlack: none\n");
}

TEST_CASE("see shows each capture") {
    CHECK(TestConsole{}.type("fen 3rk3/8/8/3p4/8/8/3R4/3RK3 w;see Rxd5").out ==
          "White's rook on d2 takes the pawn        +1.00\n"
          "Black's rook on d8 takes the rook        -4.00\n"
          "White's rook on d1 takes the rook        +1.00\n"
          "Rxd5 is worth +1.00 to White, if each side stops when it should.\n");
}

TEST_CASE("perft counts under each move, and can be stopped") {
    TestConsole user;
    const std::string out = user.type("perft 3").out;
    CHECK(out.starts_with("a2a3: 380\na2a4: 420\n"));
    CHECK(out.ends_with("Total: 8902\n"));
    CHECK(user.type("game human human;e4;perft 1").out.ends_with("Total: 20\n"));
    user.console.feed("perft 15");
    CHECK(user.console.has_long_task());
    user.console.interrupt();
    CHECK(user.collect().out == "Stopped.\n");
}

TEST_CASE("eval is for White, and copes with a man that shields a king") {
    const std::string out = TestConsole{}.type("fen 4k3/4n3/8/8/8/8/8/Q3R1K1 w;eval").out;
    CHECK(has(out, "Evaluation: +"));
    CHECK(count_of(out, "+") + count_of(out, "-") == 3);
    CHECK(has(TestConsole{}.type("fen 4k3/8/8/8/8/8/8/Q2R2K1 b;eval").out, "Evaluation: +"));
}

TEST_CASE("analyse prints lines in SAN") {
    const std::string out = TestConsole{}.type("fen k7/8/8/8/8/8/1q6/K7 w;analyse depth 4").out;
    CHECK(out.starts_with("depth "));
    CHECK(has(out, " ms  1. Kxb2\n"));
    CHECK(has(out, "Best move: Kxb2 ("));
}

TEST_CASE("key follows the position, and 0x88 shows the array") {
    TestConsole user;
    const std::string key = user.type("key").out;
    CHECK(key.size() == 17);
    CHECK(!user.type("game human human;Nf3;key").out.ends_with(key));
    CHECK(user.type("Nf6;Ng1;Ng8;key").out.ends_with(key));
    const std::string array = user.type("0x88").out;
    CHECK(
        array.starts_with(" 70 71 72 73 74 75 76 77 | 78 79 7a 7b 7c 7d 7e 7f\n"
                          "  r  n  b  q  k  b  n  r |  -  -  -  -  -  -  -  -\n"));
    CHECK(has(array, "0e 0f\n  R  N"));
}

TEST_CASE("book lists the entries") {
    CHECK(has(TestConsole{}.type("book").errors, "book"));
    // One entry: the start's key, e2 to e4, a weight of 3, and four unused bytes.
    const ScratchFolder folder;
    write_file(folder / "book.bin", {"\x46\x3b\x96\x18\x16\x91\xfc\x9c\x03\x1c\0\3\0\0\0\0", 16});
    TestConsole user{{}, {.book = formats::Book{folder / "book.bin"}}};
    CHECK(user.type("book").out == "e4      100.0%  weight 3\n");
    CHECK(has(user.type("game computer human;move").out, "White plays e4."));
    CHECK(user.type("book").out == "The position is not in the book.\n");
}

}  // namespace
}  // namespace ivory::testing
