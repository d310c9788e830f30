#include "formats/puzzles.hpp"

#include <doctest/doctest.h>

#include <sstream>
#include <string>

#include "platform/error.hpp"

namespace ivory::formats {
namespace {

TEST_CASE("a file of puzzles reads the same as Lichess writes it and as a spreadsheet saves it") {
    const std::string fen = "6k1/5ppp/8/8/8/8/5PPP/R5K1 b - - 0 1";
    for (const std::string& text : {
             "a," + fen + ",g8h8 a1a8,1852,80,90,100,mate short,,\n",
             "PuzzleId,FEN,Moves,Rating,Themes\r\na," + fen + ",g8h8 a1a8,\"1,852\",mate short\r\n,,,,\r\n",
             "sep=;\nMy puzzles\n\nthemes;rating;fen;moves\nmate\u00A0short;1.852;" + fen + ";g8h8 a1a8",
             "```\nFEN\tMoves\tRating\tThemes\n" + fen + "\tg8h8 a1a8\t1852.0\t\"mate short\"\n```\n",
         }) {
        CAPTURE(text);
        std::istringstream in{text};
        PuzzleReader reader{in, "a.csv"};
        REQUIRE(reader.next_puzzle());
        CHECK(reader.rating() == 1852);
        CHECK(reader.themes() == "mate short");
        CHECK(reader.game().ending() == Ending::checkmate);
        CHECK_FALSE(reader.next_puzzle());
    }
}

TEST_CASE("a table of something else is refused") {
    std::istringstream in{"Name,Rating\nAnn,1500\n"};
    CHECK_THROWS_WITH_AS(PuzzleReader(in, "a.csv").next_puzzle(),
                         doctest::Contains("needs the columns FEN and Moves"), Error);
}

}  // namespace
}  // namespace ivory::formats
