#include "tablebase/syzygy.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <filesystem>
#include <latch>
#include <optional>
#include <string>
#include <vector>

#include "chess/rules.hpp"
#include "eval/kbnk_table.hpp"
#include "eval/kpk_bitbase.hpp"
#include "formats/epd.hpp"
#include "notation/fen.hpp"
#include "platform/error.hpp"
#include "platform/thread.hpp"
#include "search/searcher.hpp"
#include "support/files.hpp"
#include "tablebase/material.hpp"
#include "tablebase/table_file.hpp"
#include "tablebase/tables.hpp"

namespace ivory::tablebase {
namespace {

TEST_CASE("outcomes and distances agree with the public list") {
    const auto folder = tables_folder();
    if (!folder) return;
    Syzygy tables;
    CHECK(tables.open(folder->string()).empty());
    int covered = 0;
    for (const formats::EpdRecord& record : formats::read_epd(*folder / "endgame.epd")) {
        if (record.position.men() > tables.max_men()) continue;
        ++covered;
        INFO(notation::to_fen(record.position));
        const auto number = [&](const char* opcode) {
            return std::stoi(std::string{record.operand(opcode).value_or("")});
        };
        CHECK(tables.probe_wdl(record.position) == static_cast<Wdl>(number("wdl")));
        CHECK(tables.probe_dtz(record.position) == number("dtz"));
    }
    CHECK(covered > 50);
    CHECK_FALSE(tables.probe_wdl(notation::parse_fen("4k3/8/8/8/8/8/8/4K2R w K -")));
}

TEST_CASE("each legal move has a DTZ, en passant and promotions too") {
    const auto folder = tables_folder();
    if (!folder) return;
    Syzygy tables;
    tables.open(folder->string());
    for (const char* fen : {"8/8/8/k2pP3/8/8/8/7K w - d6", "1r6/P7/8/8/7k/8/8/7K w"}) {
        const Position position = notation::parse_fen(fen);
        std::vector<Move> moves;
        for (const auto [move, plies] : tables.probe_moves(position)) {
            moves.push_back(move);
            CHECK((plies > 0) == (tables.probe_wdl(position.after(move)) == Wdl::loss));
        }
        CHECK(std::ranges::is_permutation(moves, legal_moves(position)));
    }
}

TEST_CASE("the position that maps a table has its men and no capture, with seven men too") {
    for (const char* name : {"KQQQQQvK", "KNNNNNvK", "KPPPPvKP", "KQBNvKQN", "KQQvKQQQ"}) {
        for (const Colour first : both_colours) {
            const Material material{name, first};
            const Position position = material.without_captures();
            CHECK(Material{position}.index() == material.index());
            CHECK(material.index() != Material{name, ~first}.index());
            CHECK(std::ranges::none_of(legal_moves(position),
                                       [&](Move move) { return position.is_capture(move); }));
        }
    }
}

TEST_CASE("threads that all begin on tables which are not mapped yet get the answers of one") {
    const auto folder = tables_folder();
    if (!folder) return;
    Random random{4};
    std::vector<Position> positions;
    while (positions.size() < 400) positions.push_back(random_ending(random));
    Syzygy tables;
    const auto answers = [&](bool asks_dtz) {
        std::vector<std::optional<Wdl>> results;
        for (const Position& position : positions) {
            if (asks_dtz) tables.probe_dtz(position);
            results.push_back(tables.probe_wdl(position));
        }
        return results;
    };
    tables.open(folder->string());
    const auto expected = answers(false);
    REQUIRE(std::ranges::count(expected, std::optional<Wdl>{}) == 0);

    for (int round = 0; round < 4; ++round) {
        tables.open("");
        tables.open(folder->string(), {});
        std::array<Thread, 4> threads;
        std::array<bool, threads.size()> agrees{};
        std::latch ready{threads.size()};
        for (std::size_t number = 0; number < threads.size(); ++number) {
            threads[number].post([&, number] {
                ready.arrive_and_wait();
                agrees[number] = answers(number == 0) == expected;
            });
        }
        for (Thread& thread : threads) thread.wait();
        CHECK(std::ranges::count(agrees, false) == 0);
    }
}

TEST_CASE("a missing folder and a cut file are named, and play goes on with the rest" *
          doctest::skip(!Syzygy::is_supported())) {
    const testing::ScratchFolder scratch;
    const std::filesystem::path spaced = scratch / "three men";
    std::filesystem::create_directory(spaced);
    testing::write_file(spaced / "KQvK.rtbw", std::string(100, 'x'));
    const auto folder = tables_folder();
    if (folder) std::filesystem::copy(*folder / "KRvK.rtbw", spaced);

    search::Searcher searcher{best_tier()};
    std::string message;
    try {
        searcher.open_tablebases((scratch / "absent").string() + ":" + spaced.string());
    } catch (const Error& error) {
        message = error.what();
    }
    CHECK(message.find("absent: No such file") != std::string::npos);
    CHECK(message.find("KQvK.rtbw is cut short") != std::string::npos);
    search::Limits limits;
    limits.depth = 2;
    const auto hits = [&](const char* fen) {
        return searcher.search(Game{notation::parse_fen(fen)}, limits).tablebase_hits;
    };
    CHECK(hits("8/8/3k4/8/8/8/8/KQ6 w - -") == 0);
    CHECK((hits("8/8/3k4/8/8/8/8/KR6 w - -") > 0) == folder.has_value());
}

TEST_CASE("tables that are added to a folder are found when it is named again") {
    const auto folder = tables_folder();
    if (!folder) return;
    const testing::ScratchFolder scratch;
    const Position position = notation::parse_fen("8/8/3k4/8/8/8/8/KR6 w");
    Syzygy tables;
    CHECK(tables.open(scratch.path().string()).size() == 1);
    CHECK(tables.open(scratch.path().string()).empty());
    std::filesystem::copy(*folder / "KRvK.rtbw", scratch.path());
    CHECK_FALSE(tables.probe_wdl(position));
    CHECK(tables.open(scratch.path().string()).empty());
    CHECK(tables.probe_wdl(position) == Wdl::win);
}

TEST_CASE("every public table is sound, and none is once it has lost a block or been zeroed") {
    const auto folder = tables_folder();
    if (!folder) return;
    const testing::ScratchFolder scratch;
    for (const auto& file : std::filesystem::directory_iterator{*folder}) {
        if (!is_table_name(file.path())) continue;
        INFO(file.path().filename().string());
        CHECK(table_fault(file.path()).empty());
        const std::string bytes = testing::read_file(file.path());
        const auto fault_of = [&](const std::string& content) {
            testing::write_file(scratch.path() / file.path().filename(), content);
            return table_fault(scratch.path() / file.path().filename());
        };
        CHECK(fault_of(bytes.substr(0, bytes.size() - 64)) == "is cut short");
        CHECK(fault_of(bytes.substr(0, 16)) == "is cut short");
        CHECK(fault_of(std::string(bytes.size(), '\0')) == "is not a Syzygy table");
        CHECK(fault_of(bytes.substr(0, bytes.size() - 20) + std::string(20, '\0')) == "is unfinished");
    }
    CHECK_FALSE(is_table_name("._KQvK.rtbw"));
}

TEST_CASE("a damaged table is left out alone, and gives way to a sound one in a later folder") {
    const auto folder = tables_folder();
    if (!folder) return;
    const testing::ScratchFolder scratch;
    std::filesystem::copy(*folder / "KRvK.rtbw", scratch.path());
    testing::write_file(scratch / "KBNvK.rtbw", testing::read_file(*folder / "KBNvK.rtbw").substr(0, 2064));
    const Position damaged = notation::parse_fen("8/8/3k4/8/8/8/8/KNB5 w");
    Syzygy tables;
    CHECK(tables.open(scratch.path().string()).size() == 1);
    CHECK_FALSE(tables.probe_wdl(damaged));
    CHECK(tables.probe_wdl(notation::parse_fen("8/8/3k4/8/8/8/8/KR6 w")) == Wdl::win);
    CHECK(tables.open(scratch.path().string() + ":" + folder->string()).size() == 1);
    CHECK(tables.probe_wdl(damaged) == Wdl::win);
}

TEST_CASE("the rule for king and pawn against king agrees with the tablebase") {
    const auto folder = tables_folder();
    if (!folder) return;
    Syzygy tables;
    tables.open(folder->string());
    Random random{8};
    for (int round = 0; round < 20'000; ++round) {
        const Square pawn = all_squares[8 + random.below(48)];
        const Square king = all_squares[random.below(64)];
        const Square defender = all_squares[random.below(64)];
        Setup setup;
        setup.side_to_move = both_colours[round % 2];
        setup.board[pawn] = {Colour::white, PieceType::pawn};
        setup.board[king] = {Colour::white, PieceType::king};
        setup.board[defender] = {Colour::black, PieceType::king};
        const bool checks = static_cast<bool>(attackers(setup.board, defender, Colour::white));
        if (pawn == king || pawn == defender || king == defender || checks) continue;
        const Position position{setup};
        INFO(notation::to_fen(position));
        REQUIRE(eval::kpk_wins(king, pawn, defender, round % 2 == 0) ==
                (tables.probe_wdl(position) != Wdl::draw));
    }
}

TEST_CASE("the distances for bishop and knight agree with the tablebase") {
    const auto folder = tables_folder();
    if (!folder) return;
    Syzygy tables;
    tables.open(folder->string());
    const eval::KbnkTable solved;
    Random random{9};
    for (int round = 0; round < 10'000; ++round) {
        const Position position =
            random_placement(random, {{Colour::white, PieceType::bishop}, {Colour::white, PieceType::knight}},
                             both_colours[round % 2]);
        INFO(notation::to_fen(position));
        const std::optional<int> plies = solved.plies_to_mate(position);
        REQUIRE(plies.has_value() == (tables.probe_wdl(position) != Wdl::draw));
        // Nothing but mate zeroes the counter here, and DTZ may be rounded down by a ply.
        const int excess = plies.value_or(0) - std::abs(tables.probe_dtz(position).value());
        REQUIRE((excess == 0 || excess == 1));
    }
}

}  // namespace
}  // namespace ivory::tablebase
