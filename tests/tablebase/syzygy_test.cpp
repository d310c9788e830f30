#include "tablebase/syzygy.hpp"

#include <doctest/doctest.h>

#include "chess/rules.hpp"
#include "formats/epd.hpp"
#include "notation/fen.hpp"
#include "platform/error.hpp"
#include "search/searcher.hpp"
#include "support/files.hpp"
#include "support/games.hpp"

namespace ivory::tablebase {
namespace {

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
    const auto folder = testing::shared_data("syzygy");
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
    const auto folder = testing::shared_data("syzygy");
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
    const auto folder = testing::shared_data("syzygy");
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

TEST_CASE("a missing folder and a cut file are named, and play goes on with the rest") {
    const testing::ScratchFolder scratch;
    const std::filesystem::path spaced = scratch / "three men";
    std::filesystem::create_directory(spaced);
    testing::write_file(spaced / "KQvK.rtbw", std::string(100, 'x'));
    const auto folder = testing::shared_data("syzygy");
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

}  // namespace
}  // namespace ivory::tablebase
