#include <doctest/doctest.h>

#include <algorithm>
#include <map>
#include <string>

#include "chess/rules.hpp"
#include "notation/fen.hpp"
#include "notation/uci_move.hpp"
#include "search/searcher.hpp"
#include "support/games.hpp"

namespace ivory::search {
namespace {

using Keys = std::map<std::string, int>;  ///< The moves to mate after each first move.

constexpr std::string_view morphy_fen = "kbK5/pp6/1P6/8/8/8/8/R7 w";
constexpr std::string_view cooked_fen = "7k/8/8/8/8/8/R7/1R2K3 w";

Game problem(std::string_view fen, std::string_view moves = "") {
    return testing::game_of(moves, notation::parse_fen(fen));
}

Limits mate_within(int moves) {
    Limits limits;
    limits.mate = moves;
    return limits;
}

Report go_mate(const Game& game, const Limits& limits) { return Searcher{best_tier()}.search(game, limits); }

/// Also checks that each mate has its whole line.
Keys keys_of(const Game& game, const std::vector<Line>& lines) {
    Keys keys;
    for (const Line& line : lines) {
        if (!line.score.is_mate()) continue;
        Game played = game;
        for (const Move move : line.moves) {
            REQUIRE(is_legal(played.position(), move));
            played.play(move);
        }
        CHECK(played.ending() == Ending::checkmate);
        CHECK(std::ssize(line.moves) == line.score.plies_to_mate());
        CHECK(line.bound == Bound::exact);
        keys[notation::to_uci(line.moves.front())] = line.score.moves_to_mate();
    }
    return keys;
}

Keys solved(const Game& game, int moves, Tier tier = best_tier()) {
    return keys_of(game, Searcher{tier}.solve(game, moves));
}

/// The definition of a mate, with no table and no short cut.
bool mates_by_brute_force(const Position& position, Move move, int moves) {
    const Position next = position.after(move);
    if (moves == 1 && !in_check(next)) return false;
    const MoveList replies = legal_moves(next);
    if (replies.empty()) return in_check(next);
    return moves > 1 && std::ranges::all_of(replies, [&](Move reply) {
               const Position then = next.after(reply);
               return std::ranges::any_of(legal_moves(then), [&](Move again) {
                   return mates_by_brute_force(then, again, moves - 1);
               });
           });
}

TEST_CASE("the mate search finds quiet keys and zugzwangs") {
    const Game morphy = problem(morphy_fen);
    for (const int moves : {2, 3, 50})
        CHECK(keys_of(morphy, go_mate(morphy, mate_within(moves)).lines) == Keys{{"a1a6", 2}});

    const Game three_mover = problem("8/1B6/8/5p2/8/8/5Qrq/1K1R2bk w");
    const Report report = go_mate(three_mover, mate_within(3));
    CHECK(keys_of(three_mover, report.lines) == Keys{{"f2a7", 3}});
    CHECK(report.mate_proof->result == MateProof::Result::mate);
}

TEST_CASE("the mate search agrees with brute force on every tier") {
    const std::vector<Tier> tiers = testing::runnable_tiers();
    Random random{14};
    int with_keys = 0;
    for (int round = 0; round < 40; ++round) {
        Game game = testing::random_game(random, 12,
                                         notation::parse_fen("4k3/1P3pp1/7n/2p1P3/1B3N2/8/3Q4/R3K2R w KQ"));
        if (game.position().side_to_move() == Colour::black || game.ending() != Ending::none) continue;
        game = Game{game.position()};
        CAPTURE(notation::to_fen(game.position()));
        Keys expected;
        for (const Move move : legal_moves(game.position())) {
            for (const int moves : {2, 1}) {
                if (mates_by_brute_force(game.position(), move, moves))
                    expected[notation::to_uci(move)] = moves;
            }
        }
        with_keys += expected.empty() ? 0 : 1;
        for (const Tier tier : tiers) CHECK(solved(game, 2, tier) == expected);
    }
    CHECK(with_keys >= 3);
}

TEST_CASE("the last move of a mate may be any kind of check") {
    for (const Tier tier : testing::runnable_tiers()) {
        const auto mates = [tier](std::string_view fen, const std::string& key) {
            return solved(problem(fen), 1, tier).contains(key);
        };
        CHECK_FALSE(mates("k1K5/8/8/8/8/8/P7/R7 w", "a2a4"));  // The pawn still masks the rook.
        CHECK(mates("k1K5/8/8/8/8/8/N7/R7 w", "a2b4"));
        CHECK(mates("k1K4R/pp6/8/8/8/8/8/8 w", "c8c7"));
        CHECK(mates("6nb/5Ppk/6pp/8/8/8/8/K7 w", "f7f8n"));
        CHECK(mates("4rkr1/4p1p1/8/8/8/8/8/4K2R w K", "e1g1"));
        CHECK(mates("8/6K1/8/R2pP2k/6pp/8/8/8 w - d6", "e5d6"));
    }
}

TEST_CASE("where there is no mate, that is proved and a move is still scored") {
    for (const std::string_view fen : {"r1bqkb1r/pppp1ppp/2n2n2/4p3/2B1P3/5N2/PPPP1PPP/RNBQK2R w KQkq",
                                       "k7/2K5/8/8/8/8/8/1N6 w", "8/1B6/8/5p2/8/8/5Qrq/1K1R2bk w"}) {
        const Report report = go_mate(problem(fen), mate_within(2));
        CHECK(report.mate_proof->result == MateProof::Result::no_mate);
        CHECK(report.mate_proof->searched_moves == 2);
        CHECK(report.best().depth >= 2);
        CHECK(report.best_move());
    }
}

TEST_CASE("the score beside a proof of no mate is never a bound") {
    for (const Move move : legal_moves(Position{})) {
        const Game game{Position{}.after(move)};
        CHECK(go_mate(game, mate_within(1)).best().bound == Bound::exact);
    }
}

TEST_CASE("a mover who is mated gets the longest defence") {
    const Game game = problem("7k/8/5K2/8/8/8/8/1R6 b");
    Limits limits = mate_within(5);
    CHECK(go_mate(game, limits).best().score == Score::mated_in(4));

    const Game zugzwang = problem(morphy_fen, "a1a6");
    CHECK(go_mate(zugzwang, limits).best().score == Score::mated_in(2));
    limits.multipv = 20;
    const Report report = go_mate(zugzwang, limits);
    CHECK(keys_of(zugzwang, report.lines).size() == legal_moves(zugzwang.position()).size());
}

TEST_CASE("several lines show the cooks, and other moves fill the rest") {
    const Game game = problem(cooked_fen);
    CHECK(solved(game, 2) == Keys{{"a2a7", 2}, {"b1b7", 2}});
    Limits limits = mate_within(2);
    limits.multipv = 4;
    const Report report = go_mate(game, limits);
    REQUIRE(report.lines.size() == 4);
    CHECK(keys_of(game, {report.lines[0], report.lines[1]}) == solved(game, 2));
    CHECK(report.lines[2].score < Score::mate_in(3));
    CHECK(report.mate_proof->result == MateProof::Result::mate);
}

TEST_CASE("the mate search keeps to searchmoves") {
    const Game game = problem(morphy_fen);
    Limits limits = mate_within(2);
    limits.search_moves = {notation::find_uci_move(game.position(), "a1a5")};
    const Report report = go_mate(game, limits);
    CHECK(report.best_move() == limits.search_moves.front());
    CHECK(report.mate_proof->result == MateProof::Result::no_mate);
}

TEST_CASE("a mate must come before a draw by rule") {
    CHECK(solved(problem("7k/8/8/8/8/8/R7/1R2K3 w - - 97 80"), 2).size() == 2);
    CHECK(solved(problem("7k/8/8/8/8/8/R7/1R2K3 w - - 98 80"), 3).empty());
    // Ra7 would stand for the second time, and then for the third.
    CHECK(solved(problem("7k/R7/8/8/8/8/8/1R2K3 b", "h8g8 a7a2 g8h8"), 2).contains("a2a7"));
    CHECK(solved(problem("7k/R7/8/8/8/8/8/1R2K3 b", "h8g8 a7a2 g8h8 a2a7 h8g8 a7a2 g8h8"), 2) ==
          Keys{{"b1b7", 2}});
}

TEST_CASE("the mate search obeys stop and the other limits") {
    Limits limits = mate_within(30);
    Signals signals;
    SUBCASE("nodes") { limits.nodes = 5000; }
    SUBCASE("time") { limits.move_time = Milliseconds{20}; }
    SUBCASE("depth") { limits.depth = 3; }
    SUBCASE("stop") { signals.stop = true; }
    const Report report = Searcher{best_tier()}.search(Game{}, limits, signals);
    CHECK(report.best_move());
    CHECK(report.mate_proof->result == MateProof::Result::cut_short);
    if (limits.nodes) CHECK(std::max(report.nodes, report.mate_proof->nodes) <= *limits.nodes);
    if (limits.depth) CHECK(report.mate_proof->searched_moves == 2);
}

TEST_CASE("a proof that cannot finish costs the ordinary search no node") {
    const Game game = problem("8/8/8/3k4/8/8/R7/1R2K3 w");
    Limits limits;
    limits.nodes = 300'000;
    std::optional<Report> first_mate;
    Searcher{best_tier()}.search(game, limits, {}, [&](const Report& report) {
        if (!first_mate && report.best().score.is_mate()) first_mate = report;
    });
    REQUIRE(first_mate);

    limits.mate = 40;
    limits.nodes = first_mate->nodes + 1;
    const Report report = go_mate(game, limits);
    CHECK(report.best().score >= first_mate->best().score);
    CHECK(report.nodes <= *limits.nodes);
}

}  // namespace
}  // namespace ivory::search
