#include "player/elo_dial.hpp"

#include <doctest/doctest.h>

#include "chess/rules.hpp"
#include "player/asking.hpp"
#include "support/games.hpp"

namespace ivory::testing {
namespace {

TEST_CASE("a higher rating is no worse in any way") {
    for (int elo = player::Strength::lowest_elo; elo < player::Strength::highest_elo; elo += 50) {
        const player::Ability lower = player::ability_at(elo);
        const player::Ability higher = player::ability_at(elo + 50);
        CHECK(higher.nodes >= lower.nodes);
        CHECK(higher.care > lower.care);
    }
}

TEST_CASE("with no book it opens as people do, and varies even at the top") {
    Asker asker{player::Strength::of_elo(1500)};
    int central = 0;
    for (int attempt = 0; attempt < 40; ++attempt) {
        const std::string move = notation::to_uci(asker.ask(Game{}).move);
        if (move == "e2e4" || move == "d2d4") ++central;
    }
    CHECK(central >= 26);
    CHECK(Asker{player::Strength::of_elo(2700)}.repertoire(notation::to_fen(Position{}), 12).size() > 1);
}

TEST_CASE("a beginner may fall for scholar's mate, and the top of the dial does not") {
    const Game game = game_of("e2e4 e7e5 f1c4 b8c6 d1h5");
    const auto falls = [&](int elo, int tries) {
        Asker asker{player::Strength::of_elo(elo)};
        int count = 0;
        for (int attempt = 0; attempt < tries; ++attempt) {
            const Position after = game.position().after(asker.ask(game).move);
            const Move mate = notation::find_uci_move(after, "h5f7");
            if (mate && legal_moves(after.after(mate)).empty()) ++count;
        }
        return count;
    };
    CHECK(falls(600, 100) > 0);
    CHECK(falls(2700, 20) == 0);
}

TEST_CASE("the weakest rating varies its moves, but takes back a queen") {
    Asker asker{player::Strength::of_elo(600)};
    CHECK(asker.repertoire("4k3/pppp4/8/8/8/8/PPPP4/4K3 w", 12).size() > 2);

    const Game game = game_of("e2e4 e7e5 d2d4 e5d4 d1d4 d8f6 b1c3 f6d4 c1e3 d4e3");
    int recaptures = 0;
    for (int attempt = 0; attempt < 10; ++attempt) {
        if (notation::to_uci(asker.ask(game).move) == "f2e3") ++recaptures;
    }
    CHECK(recaptures >= 9);
}

TEST_CASE("the weakest rating finishes a won game") {
    Asker asker{player::Strength::of_elo(600)};
    CHECK(asker.play_on(game_at("8/8/8/4k3/8/8/8/KQ6 w"), 200).ending() == Ending::checkmate);
}

TEST_CASE("only ratings above 2000 stop to solve bishop and knight") {
    // No search of the dial's finds a mate that is this far away.
    const Game game = game_at("8/8/8/4k3/8/8/8/KBN5 w");
    CHECK_FALSE(Asker{player::Strength::of_elo(2000)}.ask(game).report.best().score.is_mate());
    CHECK(Asker{player::Strength::of_elo(2100)}.ask(game).report.best().score.is_mate());
}

TEST_CASE("a rated game depends on the seed alone") {
    Asker one{player::Strength::of_elo(1500), 3};
    Asker other{player::Strength::of_elo(1500), 3};
    CHECK(one.play_on(Game{}, 8).position() == other.play_on(Game{}, 8).position());
}

}  // namespace
}  // namespace ivory::testing
