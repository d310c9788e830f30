#include "player/pace.hpp"

#include <doctest/doctest.h>

#include <chrono>

#include "notation/uci_move.hpp"
#include "support/games.hpp"

namespace ivory::player {
namespace {

using search::Milliseconds;

Game italian_game() {
    return testing::game_of("e2e4 e7e5 g1f3 b8c6 f1c4 f8c5 c2c3 g8f6 d2d3 d7d6 e1g1 a7a6 a2a4 e8g8");
}

Milliseconds drawn_time(const Game& game, std::string_view move, const search::Limits& limits,
                        Random& random) {
    return human_thinking_time(game, notation::find_uci_move(game.position(), move), 1500, limits,
                               human::embedded_model(), random);
}

TEST_CASE("people think longer with more time, and less over first moves and recaptures") {
    const auto time_for = [](const Game& game, std::string_view move, int minutes) {
        search::Limits limits;
        limits.time_left = std::chrono::minutes{minutes};
        Random random{1};
        return drawn_time(game, move, limits, random);
    };
    const Milliseconds usual = time_for(italian_game(), "f1e1", 10);
    CHECK(time_for(italian_game(), "f1e1", 3) < usual);
    CHECK(time_for(italian_game(), "f1e1", 60) > usual);
    CHECK(time_for(testing::game_of("e2e4 e7e5"), "g1f3", 10) < usual / 2);
    Game exchange = italian_game();
    for (const auto* move : {"c1e3", "c5e3"})
        exchange.play(notation::find_uci_move(exchange.position(), move));
    CHECK(time_for(exchange, "f2e3", 10) < usual);
}

TEST_CASE("a human pace never loses on time, though each move loses its overhead") {
    const Game game = italian_game();
    Random random{1};
    for (const int overhead : {10, 100}) {
        for (const int increment : {0, 2000}) {
            search::Limits limits;
            limits.time_left = Milliseconds{60'000};
            limits.increment = Milliseconds{increment};
            limits.move_overhead = Milliseconds{overhead};
            for (int move = 0; move < 200; ++move) {
                *limits.time_left -= drawn_time(game, "f1e1", limits, random) + limits.move_overhead;
                REQUIRE(*limits.time_left > Milliseconds{0});
                *limits.time_left += limits.increment;
            }
        }
    }
}

}  // namespace
}  // namespace ivory::player
