#include "tablebase/syzygy.hpp"

#include <doctest/doctest.h>

#include "chess/rules.hpp"
#include "eval/kbnk_table.hpp"
#include "eval/kpk_bitbase.hpp"
#include "formats/epd.hpp"
#include "notation/fen.hpp"
#include "platform/error.hpp"
#include "search/searcher.hpp"
#include "support/files.hpp"
#include "support/games.hpp"
#include "tablebase/table_file.hpp"

namespace ivory::tablebase {
namespace {

std::optional<std::filesystem::path> tables_folder() {
    if (Syzygy::is_supported()) return testing::shared_data("syzygy");
    testing::report_skipped("the checks on tablebases, because this build has no Fathom");
    return {};
}

search::Limits thousand_nodes() {
    search::Limits limits;
    limits.nodes = 1000;
    return limits;
}

/// Two kings and two other men, with White to move.
Position random_ending(Random& random) {
    for (;;) {
        Setup setup;
        const auto put = [&](Piece piece) { setup.board[all_squares[random.below(64)]] = piece; };
        put({Colour::white, all_piece_types[random.below(5)]});
        put({both_colours[random.below(2)], all_piece_types[random.below(5)]});
        for (const Colour colour : both_colours) put({colour, PieceType::king});
        try {
            return Position{setup};
        } catch (const Error&) {
            continue;
        }
    }
}

/// The move that puts off the next capture, pawn move or mate for longest, or that escapes.
Move best_defence(const Syzygy& tables, const Position& position) {
    const MoveList moves = legal_moves(position);
    return *std::ranges::max_element(moves, {}, [&](Move move) {
        const Position next = position.after(move);
        const int distance = tables.probe_dtz(next).value_or(0);
        return distance <= 0 ? 1000 : next.halfmove_clock() + distance;
    });
}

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

TEST_CASE("a hundred random wins are won at a thousand nodes a move, against the best defence") {
    const auto folder = tables_folder();
    if (!folder) return;
    Syzygy tables;
    tables.open(folder->string());
    search::Searcher searcher{best_tier()};
    searcher.open_tablebases(folder->string());
    Random random{5};
    for (int played = 0; played < 100;) {
        Game game{random_ending(random)};
        if (tables.probe_wdl(game.start()) != Wdl::win) continue;
        ++played;
        while (game.ending() == Ending::none) {
            const bool attacks = game.position().side_to_move() == Colour::white;
            game.play(attacks ? searcher.search(game, thousand_nodes()).best_move()
                              : best_defence(tables, game.position()));
        }
        INFO(notation::to_fen(game.start()));
        CHECK(game.ending() == Ending::checkmate);
        CHECK(game.position().side_to_move() == Colour::black);
    }
}

TEST_CASE("the search probes after a capture, and the root heeds the counter") {
    const auto folder = tables_folder();
    if (!folder) return;
    search::Searcher searcher{best_tier()};
    searcher.open_tablebases(folder->string());
    const auto report_on = [&](const char* fen) {
        return searcher.search(Game{notation::parse_fen(fen)}, thousand_nodes());
    };

    const search::Report five_men = report_on("8/8/3k4/8/1n6/8/8/KN2B3 w - -");
    CHECK(five_men.tablebase_hits > 0);
    CHECK(five_men.best().score.is_win());

    const char* const too_late = "8/8/3k4/8/8/8/8/KNB5 w - - 90 100";
    CHECK_FALSE(report_on(too_late).best().score.is_win());
    searcher.tablebase_settings().obeys_fifty_move_rule = false;
    CHECK(report_on(too_late).best().score.is_win());
    searcher.tablebase_settings().probe_limit = 3;
    CHECK(report_on("8/8/3k4/8/8/8/8/KNB5 w - -").best().score.is_win() == false);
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
    const auto hits = [&](const char* fen) {
        return searcher.search(Game{notation::parse_fen(fen)}, thousand_nodes()).tablebase_hits;
    };
    CHECK(hits("8/8/3k4/8/8/8/8/KQ6 w - -") == 0);
    CHECK((hits("8/8/3k4/8/8/8/8/KR6 w - -") > 0) == folder.has_value());
}

TEST_CASE("the tablebases hide no mate, at the root or after a capture") {
    const auto folder = tables_folder();
    if (!folder) return;
    search::Searcher searcher{best_tier()};
    searcher.open_tablebases(folder->string());
    search::Limits limits;
    limits.depth = 8;
    for (const auto& [fen, plies] : {std::pair{"n5k1/8/6K1/8/8/8/8/R1N5 w", 1},
                                     {"1k3n1Q/8/1K6/8/8/8/8/6r1 w", 1},
                                     {"7k/8/8/4K3/8/8/8/1R6 w", 5},
                                     {"k7/7P/2K5/8/8/8/8/1R6 w", 3},
                                     {"7k/8/5K2/8/8/8/P7/1R6 w", 3}}) {
        const std::string start = fen;
        INFO(start);
        const search::Line line = searcher.search(Game{notation::parse_fen(start)}, limits).best();
        CHECK(line.score == Score::mate_in(plies));
        CHECK(std::ssize(line.moves) == plies);
    }
}

TEST_CASE("root moves come in the order of DTZ, for the loser and for the winner") {
    const auto folder = tables_folder();
    if (!folder) return;
    Syzygy tables;
    tables.open(folder->string());
    search::Searcher searcher{best_tier()};
    searcher.open_tablebases(folder->string());
    for (const char* fen : {"8/8/2k5/8/2r5/8/5Q2/6K1 b", "8/8/3k4/8/8/8/8/KNB5 w"}) {
        const Game game{notation::parse_fen(fen)};
        // The opponent's longest wins first, or its quickest losses. A draw comes after any win.
        const auto merit = [&](Move move) {
            const int dtz = tables.probe_dtz(game.position().after(move)).value_or(0);
            return dtz == 0 ? -1000 : dtz;
        };
        const MoveList legal = legal_moves(game.position());
        for (const int lines : {1, 5, 100}) {
            for (const int nodes : {0, 300, 20'000}) {
                search::Limits limits;
                limits.multipv = lines;
                limits.nodes = nodes;
                const search::Report report = searcher.search(game, limits);
                INFO(fen, ", ", lines, " lines, ", nodes, " nodes");
                CHECK(report.lines.size() == std::min<std::size_t>(lines, legal.size()));
                CHECK(merit(report.best_move()) == merit(std::ranges::max(legal, {}, merit)));
                CHECK(std::ranges::is_sorted(report.lines, std::greater{},
                                             [&](const search::Line& line) { return merit(line.moves[0]); }));
                CHECK(std::ranges::is_sorted(report.lines, std::greater{}, &search::Line::score));
            }
        }
    }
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
    Random random{9};
    const auto any_square = [&] { return all_squares[random.below(64)]; };
    for (int round = 0; round < 10'000; ++round) {
        const Square king = any_square();
        const Square bishop = any_square();
        const Square knight = any_square();
        const Square defender = any_square();
        const SquareSet squares =
            SquareSet{king} | SquareSet{bishop} | SquareSet{knight} | SquareSet{defender};
        Setup setup;
        setup.side_to_move = both_colours[round % 2];
        setup.board[king] = {Colour::white, PieceType::king};
        setup.board[bishop] = {Colour::white, PieceType::bishop};
        setup.board[knight] = {Colour::white, PieceType::knight};
        setup.board[defender] = {Colour::black, PieceType::king};
        if (squares.size() < 4 || attackers(setup.board, defender, Colour::white)) continue;
        const Position position{setup};
        INFO(notation::to_fen(position));
        const std::optional<int> plies = eval::kbnk_plies_to_mate(position);
        REQUIRE(plies.has_value() == (tables.probe_wdl(position) != Wdl::draw));
        // Nothing but mate zeroes the counter here, and DTZ may be rounded down by a ply.
        const int excess = plies.value_or(0) - std::abs(tables.probe_dtz(position).value());
        REQUIRE((excess == 0 || excess == 1));
    }
}

}  // namespace
}  // namespace ivory::tablebase
