#include "search/win_model.hpp"

#include <doctest/doctest.h>

#include "notation/fen.hpp"
#include "search/searcher.hpp"

namespace ivory::search {
namespace {

Chances chances_at(Score score, const Position& position) {
    return chances({.score = score, .moves = {}}, position);
}

TEST_CASE("the model treats both sides alike, and a mate always wins") {
    for (const Position& position : {Position{}, notation::parse_fen("4k3/4p3/8/8/8/8/4P3/4K3 w - -")}) {
        CHECK(chances_at(Score{100}, position).win == chances_at(Score{-100}, position).loss);
        CHECK(chances_at(Score{100}, position).win > chances_at(Score{50}, position).win);
        CHECK(chances_at(Score::mate_in(3), position).win == 1000);
        CHECK(expected_score(Score::draw(), position) == doctest::Approx(0.5));
        CHECK(to_centipawns(Value{-700}, position) == -to_centipawns(Value{700}, position));
        CHECK(to_centipawns(Value::mated_in(4), position) == Score::mated_in(4));
        for (int centipawns = -100; centipawns <= 100; ++centipawns)
            CHECK(to_centipawns(from_centipawns(Score{centipawns}, position), position) == Score{centipawns});
    }
}

TEST_CASE("the centipawn, on which the review's human scale rests, does not move with a refit") {
    CHECK(to_centipawns(Value{130}, Position{}) == Score{100});
    CHECK(to_centipawns(Value{306}, notation::parse_fen("4k3/4p3/8/8/8/8/4P3/4K3 w - -")) == Score{100});
}

TEST_CASE("a known draw is certain, and a bare king never wins") {
    Searcher searcher{best_tier()};
    Limits limits;
    limits.depth = 6;
    const auto chances_in = [&](const char* fen) {
        const Game game{notation::parse_fen(fen)};
        return chances(searcher.search(game, limits).best(), game.position());
    };
    for (const char* fen : {"7k/8/8/8/8/8/8/KB6 w", "8/8/4k3/8/8/8/8/KQ6 w - - 99 80",
                            "7k/8/8/8/8/8/8/KNN5 w", "k7/8/8/8/8/8/P7/K7 w"}) {
        CAPTURE(fen);
        CHECK(chances_in(fen).draw == 1000);
    }
    CHECK(chances_at(Score::draw(), notation::parse_fen("4k3/8/8/8/8/8/4P3/4K3 w")).loss == 0);
    CHECK(chances_in("4k3/4p3/8/8/8/8/4P3/4K3 w").draw < 1000);
}

}  // namespace
}  // namespace ivory::search
