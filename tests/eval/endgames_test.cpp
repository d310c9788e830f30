#include "eval/endgames.hpp"

#include <doctest/doctest.h>

#include "eval/kbnk_table.hpp"
#include "notation/fen.hpp"

namespace ivory::eval {
namespace {

int known(const char* fen) { return known_endgame_value(notation::parse_fen(fen)).value().value(); }

TEST_CASE("a bare king is worse off the nearer it is to being mated") {
    CHECK(known("k7/8/1K6/8/8/8/8/7R w") > known("8/8/1K6/3k4/8/8/8/7R w"));
    CHECK(known("k7/8/1K6/8/8/8/8/7R b") == -known("k7/8/1K6/8/8/8/8/7R w"));
    // The bishop on c1 is dark, like h8 and unlike a8.
    CHECK(known("7k/8/6K1/8/8/8/8/1NB5 w") > known("k7/8/1K6/8/8/8/8/1NB5 w"));
    CHECK(known("1nb5/8/8/8/8/6k1/8/7K b") == known("7k/8/6K1/8/8/8/8/1NB5 w"));
}

TEST_CASE("a known win fades as the fifty-move rule leaves too little time for it") {
    CHECK(known("8/8/8/4k3/8/8/8/KR6 w - - 50 100") == known("8/8/8/4k3/8/8/8/KR6 w"));
    CHECK(known("k7/8/1K6/8/8/8/8/7R w - - 84 100") == known("k7/8/1K6/8/8/8/8/7R w"));
    for (const char* fen : {"8/8/8/4k3/8/8/8/KR6 w - - 84 100", "8/8/8/4k3/8/8/8/KBN5 w - - 70 100",
                            "8/8/2k5/8/2r5/8/5Q2/6K1 w - - 80 100"}) {
        CAPTURE(fen);
        CHECK(known(fen) > 0);
        CHECK(known(fen) < 100);
    }
}

TEST_CASE("bishop and knight know how far mate is") {
    const KbnkTable table;
    const auto plies = [&](const char* fen) {
        return table.plies_to_mate(notation::parse_fen(fen)).value_or(-1);
    };
    CHECK(plies("7k/8/6KN/8/8/8/8/2B5 w") == 1);
    CHECK(plies("2b5/8/8/8/8/6kn/8/7K b") == 1);
    CHECK(plies("7k/8/6KN/8/8/8/1B6/8 b") == 0);
    CHECK(plies("7k/8/6KN/8/8/8/8/2B5 b") == -1);    // Stalemate.
    CHECK(plies("8/8/8/4B3/4k3/4N3/8/K7 b") == -1);  // A piece is lost.
    CHECK_FALSE(is_kbnk(notation::parse_fen("7k/7n/8/8/8/8/8/K1B5 w")));
}

TEST_CASE("known draws are worth nothing, for either colour") {
    for (const char* fen :
         {"k7/8/1K6/8/8/8/8/1NN5 w", "k7/8/1K6/8/8/8/P7/8 w", "1k6/8/8/8/8/P1B5/8/K7 w",
          "k7/8/p1b5/8/8/8/8/1K6 b", "7k/7P/8/8/4B3/3B4/2B5/KB6 w", "k7/P7/2N5/8/8/8/8/K7 w",
          "8/Bk6/1P6/8/8/8/8/K7 w", "k2r4/8/8/8/8/8/8/K3R3 w", "k7/8/8/8/8/8/7n/KB6 w"}) {
        CAPTURE(fen);
        CHECK(known(fen) == 0);
    }
    CHECK(known("1k6/8/8/8/8/P2B4/8/K7 w") > 1000);
    CHECK_FALSE(known_endgame_value(Position{}));
}

int scaled(const char* fen, int value) {
    return scaled_if_drawish(notation::parse_fen(fen), Value{value}).value();
}

TEST_CASE("a doubtful lead with rook and pawn against rook shrinks, and a sure one stays") {
    CHECK(scaled("R7/6k1/P7/7r/8/8/8/6K1 w", 400) == 100);
    CHECK(scaled("R7/6k1/P7/7r/8/8/8/6K1 b", -800) == -400);
    CHECK(scaled("1K6/1P1k4/8/8/8/8/r7/2R5 w", 2000) == 2000);
    CHECK(scaled("R7/6k1/P7/7r/8/8/6P1/6K1 w", 400) == 400);
    CHECK(scaled("R7/6k1/P7/7b/8/8/8/6K1 w", 400) == 400);
}

TEST_CASE("the network's value is all but dropped for a leader that cannot win") {
    CHECK(scaled("1k6/6p1/8/8/8/P1B5/8/K7 w", 960) == 30);
    CHECK(scaled("1k6/6p1/8/8/8/P2B4/8/K7 w", 960) == 960);
    CHECK(scaled("7k/1p6/8/8/8/3B4/2B5/K7 w", 960) == 30);
    CHECK(scaled("7k/1p6/8/8/8/4B3/2B5/K7 w", 960) == 960);
    CHECK(scaled("1k6/5pp1/8/8/8/2N5/8/K7 w", 960) == 30);
    CHECK(scaled("1k6/5pp1/8/8/8/2N5/8/K7 w", -960) == -960);
}

}  // namespace
}  // namespace ivory::eval
