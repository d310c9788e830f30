#include "search/endings/root_ranking.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "chess/rules.hpp"
#include "eval/kbnk_table.hpp"
#include "notation/fen.hpp"
#include "search/searcher.hpp"
#include "support/games.hpp"
#include "tablebase/tables.hpp"

namespace ivory::tablebase {
namespace {

/// Bishop and knight are left to the tables.
search::Limits thousand_nodes() {
    search::Limits limits;
    limits.nodes = 1000;
    limits.solves_kbnk = false;
    return limits;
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

Position with_counter(const Position& position, int plies) {
    Setup setup = position.setup();
    setup.halfmove_clock = plies;
    return Position{setup};
}

/// The line keeps the result of its first move at every step, and reaches mate unless that is a draw.
void check_line(const Syzygy& tables, Game game, const search::Line& line) {
    INFO(notation::to_fen(game.position()));
    const Colour mover = game.position().side_to_move();
    const Wdl result = line.score.is_win() ? Wdl::win : line.score.is_loss() ? Wdl::loss : Wdl::draw;
    for (const Move move : line.moves) {
        game.play(move);
        if (const std::optional<Wdl> wdl = tables.probe_wdl(game.position()))
            CHECK((game.position().side_to_move() == mover ? *wdl : -*wdl) == result);
    }
    CHECK((game.ending() == Ending::checkmate) == (result != Wdl::draw));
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
        const Position start = random_ending(random);
        if (tables.probe_wdl(start) != Wdl::win) continue;
        // Every other game has only a few plies to spare.
        const int latest = fifty_move_plies - tables.probe_dtz(start).value() - 1;
        Game game{with_counter(start, ++played % 2 == 0 ? 0 : latest - played % 5)};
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

TEST_CASE("root moves come in the order of DTZ, for the loser and where only mate zeroes the counter") {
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
                search::Limits limits = thousand_nodes();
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

TEST_CASE("lines are sound and run on to mate, from the root or after a capture") {
    const auto folder = tables_folder();
    if (!folder) return;
    search::Searcher searcher{best_tier()};
    searcher.open_tablebases(folder->string());
    search::Limits limits;
    limits.nodes = 10'000;
    for (const char* fen : {"8/8/1R3K2/8/8/8/7n/k7 w", "8/8/3k4/8/1n6/8/8/KN2B3 w"}) {
        const Game game{notation::parse_fen(fen)};
        const search::Line line = searcher.search(game, limits).best();
        CHECK(line.score.is_win());
        check_line(searcher.tablebases(), game, line);
    }
    limits = thousand_nodes();
    limits.multipv = 3;
    Random random{6};
    for (int round = 0; round < 40; ++round) {
        const Game game{random_ending(random)};
        if (game.ending() != Ending::none) continue;
        for (const search::Line& line : searcher.search(game, limits).lines)
            check_line(searcher.tablebases(), game, line);
    }
}

TEST_CASE("with no time on the clock, a line stops after the reply") {
    const auto folder = tables_folder();
    if (!folder) return;
    search::Searcher searcher{best_tier()};
    searcher.open_tablebases(folder->string());
    search::Limits limits;
    limits.time_left = search::Milliseconds{0};
    const search::Line line =
        searcher.search(Game{notation::parse_fen("8/8/2k5/8/2r5/8/5Q2/6K1 w")}, limits).best();
    CHECK(line.score.is_win());
    CHECK(line.moves.size() == 2);
}

TEST_CASE("wins rank alike only while the counter has room and nothing has repeated") {
    const auto folder = tables_folder();
    if (!folder) return;
    search::Searcher searcher{best_tier()};
    searcher.open_tablebases(folder->string());
    const Position start = notation::parse_fen("8/8/8/7P/8/2k5/1R6/7K w");
    for (const std::uint64_t nodes : {1000, 3000, 10'000, 30'000}) {
        search::Limits limits;
        limits.nodes = nodes;
        searcher.clear();
        CHECK(searcher.search(Game{start}, limits).best_move().from().name() == "b2");
    }

    const auto best_moves = [&](const Game& game) {
        const std::vector<search::RankedMove> ranked = searcher.rank_by_tablebases(game);
        return std::ranges::count(ranked, ranked.front().rank, &search::RankedMove::rank);
    };
    CHECK(best_moves(Game{start}) > 10);
    CHECK(best_moves(Game{with_counter(start, 98)}) == 1);
    CHECK(best_moves(testing::game_of("b2a2 c3d3 a2b2 d3c3", start)) == 1);
}

TEST_CASE("a DTZ that is a ply short makes no false win, and hides no true one") {
    const auto folder = tables_folder();
    if (!folder) return;
    Syzygy tables;
    tables.open(folder->string());
    const auto value_of = [&](const Position& position) {
        Game game{position};
        search::MoveRanker ranker{search::Oracle{tables, 4, nullptr}, {}};
        return ranker.rank(game, search::TimePoint::max()).front().value;
    };
    CHECK_FALSE(value_of(notation::parse_fen("3B4/8/8/K7/4N3/8/8/k7 w - - 78 80")).is_decisive());

    const eval::KbnkTable solved;
    Random random{7};
    for (int round = 0; round < 12;) {
        const Position position =
            random_placement(random, {{Colour::white, PieceType::bishop}, {Colour::white, PieceType::knight}},
                             both_colours[round % 2]);
        const int plies = solved.plies_to_mate(position).value_or(0);
        if (plies < 2 || plies > 26) continue;
        ++round;
        INFO(notation::to_fen(position));
        CHECK(value_of(with_counter(position, fifty_move_plies - plies)).is_decisive());
        CHECK_FALSE(value_of(with_counter(position, fifty_move_plies - plies + 1)).is_decisive());
    }
}

TEST_CASE("at a draw by rule, the tables choose a move that holds if play goes on") {
    const auto folder = tables_folder();
    if (!folder) return;
    search::Searcher searcher{best_tier()};
    searcher.open_tablebases(folder->string());
    const Game game{notation::parse_fen("8/8/8/1k6/8/2R2K2/r7/8 w - - 99 120")};
    const std::vector<search::RankedMove> ranked = searcher.rank_by_tablebases(game);
    for (const search::RankedMove& entry : ranked) {
        CHECK((entry.rank == ranked.front().rank) ==
              (searcher.tablebases().probe_wdl(game.position().after(entry.move)) == Wdl::draw));
        CHECK_FALSE(entry.value.is_decisive());
    }
}

TEST_CASE("a search with threads probes while its lines are completed") {
    const auto folder = tables_folder();
    if (!folder) return;
    search::Searcher searcher{best_tier()};
    searcher.set_threads(3);
    searcher.open_tablebases(folder->string());
    search::Limits limits;
    limits.depth = 9;
    // A root move leads into the tables, so they are probed however the threads prune.
    const Game game{notation::parse_fen("8/8/3k4/8/1n6/8/8/KN2B3 w")};
    int reports = 0;
    const search::Report report =
        searcher.search(game, limits, {}, [&](const search::Report&) { ++reports; });
    CHECK(reports == 8);
    CHECK(report.tablebase_hits > 0);
}

}  // namespace
}  // namespace ivory::tablebase
