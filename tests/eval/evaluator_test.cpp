#include <doctest/doctest.h>

#include <algorithm>

#include "eval/embedded.hpp"
#include "notation/fen.hpp"
#include "support/games.hpp"
#include "support/networks.hpp"
#include "tier_probe/probe.hpp"

namespace ivory::testing {
namespace {

void check_tiers(std::span<const Tier> tiers, const eval::Network& network, const Game& game) {
    std::vector<int> all;
    for (const Position& position : game.positions()) all.push_back(plain_evaluation(network, position));
    for (const int stride : {1, 5}) {
        std::vector<int> expected;
        for (std::size_t ply = stride; ply < all.size(); ply += stride) expected.push_back(all[ply]);
        for (const Tier tier : tiers) CHECK(probe_of(tier).evaluations(game, network, stride) == expected);
    }
}

TEST_CASE("incremental evaluation equals evaluation from scratch, on each tier") {
    Random random{4};
    std::vector<Game> games;
    games.reserve(86);
    for (int game = 0; game < 6; ++game)
        games.push_back(random_game(random, 180, random_chess960_start(random)));
    for (int game = 0; game < 80; ++game) {
        games.push_back(
            random_game(random, 8,
                        notation::parse_fen(game % 2 == 0 ? "r3k2r/1P4P1/8/2pP4/8/8/1p4p1/R3K2R w KQkq c6"
                                                          : "1r1k2r1/8/8/8/8/8/8/1R3KR1 b GBgb -")));
    }
    for (const auto kind : {&Move::is_castling, &Move::is_promotion, &Move::is_en_passant}) {
        REQUIRE(std::ranges::any_of(
            games, [&](const Game& game) { return std::ranges::any_of(game.moves(), kind); }));
    }

    const std::vector<Tier> tiers = runnable_tiers();
    std::vector<eval::LoadedNetwork> networks;
    for (const Architecture& architecture : ladder) {
        const std::string file = lively_network_file(architecture);
        networks.emplace_back(std::span{file});
    }
    // An odd count, so that each network meets both kinds of short game.
    for (std::size_t number = 0; number < games.size(); ++number) {
        const std::size_t choice = number % (networks.size() + 1);
        check_tiers(tiers, choice < networks.size() ? networks[choice].network() : eval::embedded_network(),
                    games[number]);
    }
}

TEST_CASE("the inference is compiled for the width of the built-in network") {
    CHECK(eval::embedded_network().architecture().width == eval::shipped_width.value);
}

TEST_CASE("the evaluation is the same with colours or wings exchanged") {
    const auto value = [](const char* fen) {
        return plain_evaluation(eval::embedded_network(), notation::parse_fen(fen));
    };
    const int original = value("6k1/1p3pp1/p1n4p/8/3P4/1B3N2/P4PPP/6K1 w - -");
    CHECK(original > 200);
    CHECK(value("6k1/p4ppp/1b3n2/3p4/8/P1N4P/1P3PP1/6K1 b - -") == original);
    CHECK(value("1k6/1pp3p1/p4n1p/8/4P3/2N3B1/PPP4P/1K6 w - -") == original);
}

TEST_CASE(
    "a king's bucket is the same from either side and on either wing, and the first six are version 1's") {
    const auto bucket = [](Colour side, int king, int buckets) {
        return eval::Perspective{side, Square::from_index(king), buckets}.king_bucket();
    };
    std::set<int> seen;
    for (int king = 0; king < 64; ++king) {
        const int finest = bucket(Colour::white, king, eval::max_king_buckets);
        seen.insert(finest);
        CHECK(bucket(Colour::white, king ^ 7, eval::max_king_buckets) == finest);
        CHECK(bucket(Colour::black, king ^ 56, eval::max_king_buckets) == finest);
        const int rank = king / 8;
        const int old = rank < 2 ? 2 * rank + std::min(king % 8, 7 - king % 8) / 2 : 4 + rank / 4;
        for (int buckets = 1; buckets <= 6; ++buckets)
            CHECK(bucket(Colour::white, king, buckets) == std::min(old, buckets - 1));
    }
    CHECK(seen.size() == eval::max_king_buckets);
}

}  // namespace
}  // namespace ivory::testing
