#include "formats/epd.hpp"

#include <doctest/doctest.h>

#include "formats/spellings.hpp"
#include "notation/fen.hpp"
#include "notation/uci_move.hpp"
#include "support/files.hpp"

namespace ivory::formats {
namespace {

EpdRecord rook_ending(const std::string& operations) {
    return parse_epd("4k3/8/8/8/8/8/8/4K2R w K - " + operations);
}

TEST_CASE("EPD operations are read into their fields") {
    const EpdRecord record =
        rook_ending(R"(bm O-O Rh8+; am Kd1; id "a; \"b\""; c8 "10 3"; c9 "e1g1 h1h7"; fmvn 9; free text)");
    REQUIRE(record.best_moves.size() == 2);
    CHECK(notation::to_uci(record.best_moves[0]) == "e1g1");
    CHECK(notation::to_uci(record.avoid_moves.at(0)) == "e1d1");
    CHECK(record.id == "a; \"b\"");
    CHECK(notation::to_uci(record.move_points.at(1).move) == "h1h7");
    CHECK(record.move_points.at(1).points == 3);
    CHECK(record.position.move_number() == 9);
    CHECK(record.operand("free") == "text");
    CHECK(rook_ending("bm #-3;").mate == -3);
    CHECK(rook_ending("dm 4").mate == 4);
    CHECK(rook_ending(R"(c8 "good"; c9 "1-0";)").move_points.empty());
}

TEST_CASE("perft counts follow four or six fields") {
    for (const std::string rest :
         {";D1 15 ;D7 9000000000", " 0 1; D1 15; D7 9000000000;", "D1 15; d7 9000000000"}) {
        const EpdRecord record = rook_ending(rest);
        REQUIRE(record.perft.size() == 2);
        CHECK(record.perft[1].depth == 7);
        CHECK(record.perft[1].leaves == 9'000'000'000);
    }
    CHECK_THROWS_AS(rook_ending(";D1 many"), Error);
    CHECK_THROWS_WITH(rook_ending(";D1"), "the operation 'D1' has no value");
}

TEST_CASE("an EPD file reads the same however it was saved, and a fault names its line") {
    const testing::ScratchFolder folder;
    const std::string text = "# A suite\n\n4k3/8/8/8/8/8/8/4K2R w K - id \"Réti\";\n";
    for (const std::string& bytes : testing::saved_forms(text)) {
        testing::write_file(folder / "a.epd", bytes);
        const std::vector<EpdRecord> records = read_epd(folder / "a.epd");
        REQUIRE(records.size() == 1);
        CHECK(records[0].id == "Réti");
        CHECK(records[0].line_number == 3);
    }
    testing::write_file(folder / "a.epd", text + "4k3/8/8/8/8/8/8/4K2R w K - bm Qd1;");
    CHECK(testing::refusal_of([&] {
              read_epd(folder / "a.epd");
          }).ends_with("a.epd:4: move 1. 'Qd1' cannot be played: White has no queen"));
}

TEST_CASE("an EPD record's moves are read as in PGN") {
    const std::string board = "7k/7p/8/8/8/8/1P6/K1B4Q w - - ";
    const std::vector<Move> queen = parse_epd(board + "bm Qxh7;").best_moves;
    for (const std::string move : {"Qxh7 +", "\u00A0Qxh7+\u00A0", "Qh1–h7!!", "1. Qxh7+ +-", "♕xh7,"})
        CHECK_MESSAGE(parse_epd(board + "bm " + move + ";").best_moves == queen, move);
    CHECK(parse_epd(testing::replaced(board + "bm Qxh7 b3;", " ", "\u00A0")).best_moves.size() == 2);
    for (const std::string move : {"Bb3", "N b3", "--", "!", "be3"})
        CHECK_THROWS_AS_MESSAGE(parse_epd(board + "bm " + move + ";"), Error, move);
}

TEST_CASE("a bad line of a suite can be named and skipped") {
    const testing::ScratchFolder folder;
    const std::string board = "4k3/8/8/8/8/8/8/4K2R w K - ";
    testing::write_file(folder / "a.epd", "A title\n" + board + "bm Qd1;\n" + board + "bm O-O;");
    std::vector<std::string> faults;
    const auto records =
        read_epd(folder / "a.epd", [&](const std::string& fault) { faults.push_back(fault); });
    REQUIRE(records.size() == 1);
    CHECK(records[0].line_number == 3);
    REQUIRE(faults.size() == 2);
    CHECK(faults[1].ends_with("a.epd:2: move 1. 'Qd1' cannot be played: White has no queen"));
}

TEST_CASE("an EPD file over its limit is refused before any of it is taken") {
    const testing::ScratchFolder folder;
    testing::write_file(folder / "a.epd", "4k3/8/8/8/8/8/8/4K2R w K -\n#" + std::string(1 << 20, ' '));
    int taken = 0;
    const std::string refusal =
        testing::refusal_of([&] { for_each_epd(folder / "a.epd", 1, [&](const EpdRecord&) { ++taken; }); });
    CHECK(refusal.ends_with("a.epd:1: the file is larger than the limit of 1 MiB"));
    CHECK(taken == 0);
}

TEST_CASE("the public suites are read whole") {
    const auto data = testing::shared_data("perft");
    if (!data) return;
    const std::initializer_list<std::pair<std::string_view, std::size_t>> suites{
        {"perft/standard", 128},      {"perft/chess960", 960},      {"perft/tricky", 19},
        {"perft/special-moves", 174}, {"perft/double-checks", 184}, {"suites/wac", 300},
        {"suites/sts", 1500},         {"suites/bratko-kopec", 24},  {"suites/mates2000", 2000},
        {"suites/zugzwang", 30},      {"syzygy/endgame", 200}};
    for (const auto& [name, size] : suites) {
        const std::vector<EpdRecord> records = read_epd(data->parent_path() / (std::string{name} + ".epd"));
        CHECK(records.size() == size);
        for (const EpdRecord& record : records) {
            CHECK((!record.perft.empty() || !record.best_moves.empty() || record.mate ||
                   record.operand("dtz")));
            CHECK(record.move_points.empty() == (name != "suites/sts"));
        }
    }
}

}  // namespace
}  // namespace ivory::formats
