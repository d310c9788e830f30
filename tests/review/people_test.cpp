#include "review/people.hpp"

#include <doctest/doctest.h>

#include "notation/uci_move.hpp"
#include "support/games.hpp"

namespace ivory::review {

TEST_CASE("a chance is put in round words") {
    CHECK(odds_text(0.96) == "nearly everyone");
    CHECK(odds_text(0.94) == "about 9 in 10");
    CHECK(odds_text(0.08) == "about 1 in 10");
    CHECK(odds_text(0.05) == "about 1 in 20");
    CHECK(odds_text(0.02) == "about 1 in 50");
    CHECK(odds_text(0.01) == "about 1 in 100");
    CHECK(odds_text(0) == "fewer than 1 in 100");
}

TEST_CASE("a missed move's difficulty is given at the mover's rating") {
    Review review{testing::game_of("e2e4 e7e5 d1h5 d8h4 a2a3"), std::vector<PositionScore>(6)};
    const auto difficulty = [&review](std::string_view best) {
        review.positions[4].best_line = {notation::find_uci_move(review.game.positions()[4], best)};
        return describe_difficulty(review, 4);
    };
    CHECK(difficulty("h5h7") == "Qxh7 is found by fewer than 1 in 100 at 1500.");
    review.ratings = {1849, 900};
    CHECK(difficulty("h5h4").ends_with(" at 1800."));
    review.ratings = {3100, 900};
    CHECK(difficulty("h5h4").ends_with(" at 2600."));
}

TEST_CASE("a side gets a rating once it has made ten moves") {
    const Review review{
        testing::game_of("e2e4 c7c5 g1f3 d7d6 d2d4 c5d4 f3d4 g8f6 b1c3 a7a6 c1e3 e7e5 d4b3 c8e6 "
                         "f2f3 f8e7 d1d2 e8g8 e1c1"),
        {}};
    const std::vector<std::string> lines = describe_ratings(review);
    REQUIRE(lines.size() == 1);
    CHECK(lines.front().starts_with("White played at about "));
    CHECK(lines.front().find(" (likely ") != std::string::npos);
}

}  // namespace ivory::review
