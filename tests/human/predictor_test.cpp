#include "human/predictor.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <functional>

#include "chess/rules.hpp"
#include "human/rating.hpp"
#include "notation/fen.hpp"
#include "notation/uci_move.hpp"
#include "support/games.hpp"

namespace ivory::human {
namespace {

using testing::game_of;

double chance(const Game& game, std::string_view move, int rating) {
    return chance_of(notation::find_uci_move(game.position(), move), Predictor{}.predict(game, rating));
}

TEST_CASE("every tier gives each legal move the same chance, and the chances add up to one") {
    Random random{1};
    for (const Tier tier : testing::runnable_tiers()) {
        Predictor reference{embedded_model(), Tier::baseline};
        Predictor predictor{embedded_model(), tier};
        Game game = testing::random_game(random, 120, testing::random_chess960_start(random));
        for (std::size_t ply = 0; ply <= game.moves().size(); ply += 3) {
            const std::vector<Prediction> expected = reference.predict({game, ply}, 1200);
            const std::vector<Prediction> predictions = predictor.predict({game, ply}, 1200);
            REQUIRE(predictions.size() == legal_moves(game.positions()[ply]).size());
            CHECK(std::ranges::is_sorted(predictions, std::greater{}, &Prediction::chance));
            double total = 0;
            for (const auto& [move, share] : predictions) {
                CHECK(share == doctest::Approx(chance_of(move, expected)).epsilon(0.001));
                total += share;
            }
            CHECK(total == doctest::Approx(predictions.empty() ? 0 : 1).epsilon(0.001));
        }
    }
}

TEST_CASE("a pass, a mate and a crowd of queens are predicted") {
    Game passed = game_of("e2e4");
    passed.play(Move{});
    CHECK(Predictor{}.predict(passed, 1500).size() == 30);
    CHECK(Predictor{}.predict(game_of("f2f3 e7e5 g2g4 d8h4"), 1500).empty());
    const Game crowd{notation::parse_fen("R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - -")};
    CHECK(Predictor{}.predict(crowd, 1500).size() == 218);
}

TEST_CASE("people open in the centre, take a queen back and mate in one") {
    CHECK(chance(Game{}, "e2e4", 1500) > 0.4);
    CHECK(chance(Game{}, "d2d4", 1500) > 0.1);
    CHECK(chance(Game{}, "g1h3", 1500) < 0.01);
    CHECK(chance(game_of("e2e4 e7e5 d2d4 e5d4 d1d4 d8f6 b1c3 f6d4 c1e3 d4e3"), "f2e3", 900) > 0.9);
    CHECK(chance(game_of("e2e4 e7e5 f1c4 b8c6 d1h5 g8f6"), "h5f7", 1500) > 0.6);
}

TEST_CASE("beginners bring the queen out early, and stronger players choose the Sicilian") {
    CHECK(chance(game_of("e2e4 e7e5"), "d1h5", 800) > 2 * chance(game_of("e2e4 e7e5"), "d1h5", 2000));
    CHECK(chance(game_of("e2e4"), "c7c5", 2000) > 1.5 * chance(game_of("e2e4"), "c7c5", 800));
}

/// White's moves in games where both sides follow the model.
RatingEvidence evidence_from(int rating, int games) {
    Predictor predictor;
    Random random{1};
    RatingEvidence evidence;
    for (int number = 0; number < games; ++number) {
        Game game;
        while (game.ending() == Ending::none && game.moves().size() < 50) {
            const std::vector<Prediction> predictions = predictor.predict(game, rating);
            double rest = random.fraction();
            const auto drawn =
                std::find_if(predictions.begin(), predictions.end() - 1,
                             [&](const Prediction& entry) { return (rest -= entry.chance) < 0; });
            game.play(drawn->move);
        }
        evidence.add(predictor, game, Colour::white);
    }
    return evidence;
}

TEST_CASE("the estimate finds the rating that moves were drawn at, and narrows with more of them") {
    const RatingEstimate weak = evidence_from(1000, 8).estimate().value();
    const RatingEstimate strong = evidence_from(2000, 8).estimate().value();
    CHECK(std::abs(weak.rating - 1000) < 350);
    CHECK(std::abs(strong.rating - 2000) < 350);
    const RatingEstimate from_one = evidence_from(2000, 1).estimate().value();
    CHECK(from_one.high - from_one.low > strong.high - strong.low);

    Predictor predictor;
    RatingEvidence brief;
    brief.add(predictor, game_of("e2e4 e7e5 g1f3"), Colour::white);
    CHECK_FALSE(brief.estimate());
}

}  // namespace
}  // namespace ivory::human
