#include "search/win_model.hpp"

#include <doctest/doctest.h>

#include "notation/fen.hpp"

namespace ivory::search {
namespace {

TEST_CASE("a lead of 100 wins half of the time in any phase, and a mate always") {
    for (const Position& position : {Position{}, notation::parse_fen("4k3/8/8/8/8/8/4P3/4K3 w - -")}) {
        CHECK(chances(Score{100}, position).win == 500);
        CHECK(chances(Score{-100}, position).loss == 500);
        CHECK(chances(Score::mate_in(3), position).win == 1000);
        CHECK(expected_score(Score::draw(), position) == doctest::Approx(0.5));
        CHECK(to_centipawns(Value{-700}, position) == -to_centipawns(Value{700}, position));
        CHECK(to_centipawns(Value::mated_in(4), position) == Score::mated_in(4));
    }
}

}  // namespace
}  // namespace ivory::search
