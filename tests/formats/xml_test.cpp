#include "formats/xml/saved_game.hpp"

#include <doctest/doctest.h>

#include <sstream>

#include "formats/spellings.hpp"
#include "notation/fen.hpp"
#include "support/files.hpp"
#include "support/games.hpp"

namespace ivory::formats {
namespace {

LoadedGame from_xml(const std::string& text) {
    std::istringstream in{text};
    return read_xml(in, "f");
}

std::string xml_of(std::string_view moves, const Position& start = Position{}) {
    const GameTree record{testing::game_of(moves, start)};
    return to_xml(record);
}

std::string xml_sample() {
    return testing::read_file(testing::source_file("tests/formats/samples/special-moves.xml"));
}

TEST_CASE("the sample of saved XML loads, and saves to the same bytes") {
    const std::string sample = xml_sample();
    const LoadedGame loaded = from_xml(sample);
    CHECK(loaded.warnings.empty());
    CHECK(notation::to_fen(loaded.tree.game().position()) == "1N6/7k/3P4/8/8/8/8/5RK1 b - - 0 22");
    CHECK(to_xml(loaded.tree) == sample);

    std::vector<std::string> forms =
        testing::saved_forms("<?xml version='1.0' encoding='UTF-16'?><!-- é -->\n" + sample);
    forms.push_back(testing::replaced(testing::replaced(sample, "=\"", " = ' "), "\"", " '"));
    forms.push_back(
        testing::replaced(testing::replaced(sample, "piece type", "Piece TYPE"), "white", "White"));
    for (const std::string& bytes : forms) CHECK(from_xml(bytes).tree == loaded.tree);
}

TEST_CASE("the start is written only where undoing the history would not find it") {
    const auto needs_fen = [](std::string_view moves, std::string_view fen) {
        const Position start = notation::parse_fen(fen);
        const std::string text = xml_of(moves, start);
        CHECK(from_xml(text).tree.start() == start);
        return text.find("fen=") != std::string::npos;
    };
    CHECK(!needs_fen("e1g1 e8c8", "r3k2r/8/8/8/8/8/8/R3K2R w KQkq -"));
    CHECK(!needs_fen("e5d6", "4k3/8/8/3pP3/8/8/8/4K3 w - d6"));
    CHECK(!needs_fen("e8e7", "4k3/8/8/8/8/8/8/4K2R b K -"));
    CHECK(needs_fen("", "4k3/8/8/8/8/8/8/4K2R b K -"));
    CHECK(needs_fen("e1e2", "4k3/8/8/8/8/8/8/4K2R w - -"));
    CHECK(needs_fen("e1g1", "4k3/8/8/8/8/8/8/4K1R1 w G -"));
}

TEST_CASE("Chess960 castling is undone without a fen attribute too") {
    const Position start = notation::parse_fen("rk6/8/8/8/8/8/8/5KR1 w Ga -");
    const LoadedGame loaded = from_xml(testing::replaced(xml_of("f1g1 b8a8", start), "fen=", "other="));
    CHECK(loaded.tree.start() == start);
    CHECK(loaded.tree.main_line().size() == 2);
}

TEST_CASE("a history that does not replay is dropped, with the reason") {
    const LoadedGame loaded =
        from_xml(testing::replaced(xml_of("e2e4"), R"(column="4" row="6")", R"(column="4" row="2")"));
    REQUIRE(loaded.warnings.size() == 1);
    CHECK(loaded.warnings[0] ==
          "f:36: the history was dropped, and the board loaded alone: move 1 (e6 to e4): a pawn does not "
          "move that way");
    CHECK(loaded.tree.start() == testing::game_of("e2e4").position());
    CHECK(loaded.tree.main_line().empty());
}

TEST_CASE("XML that cannot be loaded names the line and the cause") {
    const auto refusal = [](const std::string& text) { return testing::refusal_of([&] { from_xml(text); }); };
    const auto changed = [&](std::string_view old_part, std::string_view new_part) {
        return refusal(testing::replaced(xml_of(""), old_part, new_part));
    };
    CHECK(refusal("") == "f:1: there is no <chessgame> element");
    CHECK(refusal("<chessgame/>") == "f:1: there is no <board> element");
    CHECK(refusal("<chessgame/>\n<chessgame/>") == "f:2: there is a second <chessgame>");
    CHECK(changed("</board>", "").find("this is not well-formed XML") != std::string::npos);
    CHECK(changed("queen", "&#27;") == "f:6: a piece's type is '?', not a kind of chess piece");
    CHECK(changed("row=\"1\"", "row=\"8\"") == "f:11: a piece's row is '8', not a number from 0 to 7");
    CHECK(changed("row=\"1\"", "row=\"0\"") == "f:11: two pieces stand on a8");
    CHECK(changed("king", "rook") == "f:2: the board cannot be played: White has no king");
    CHECK(refusal(std::string(largest_game + 1, ' ')) == "f:1: the file is larger than the limit of 16 MiB");
}

TEST_CASE("XML refuses a null move instead of losing it") {
    GameTree record;
    record.extend_main_line(Move{});
    CHECK_THROWS_WITH(to_xml(record), "XML cannot hold the null move in this game; save it as PGN");
}

}  // namespace
}  // namespace ivory::formats
