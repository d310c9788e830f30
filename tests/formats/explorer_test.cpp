#include "formats/explorer.hpp"

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <memory>
#include <string>

#include "formats/polyglot/book.hpp"
#include "notation/san.hpp"
#include "platform/error.hpp"
#include "support/files.hpp"
#include "support/games.hpp"

namespace ivory::formats {
namespace {

struct ClubGames {
    testing::ScratchFolder folder;
    std::filesystem::path file = folder / "club.PGN";

    ClubGames() {
        testing::write_file(
            file,
            "[White \"Müller, Ann\"]\n[Black \"Bob\"]\n\n1. d4 Nf6 2. Nf3 d5 3. c4 1-0\n\n"
            "[White \"Bob\"]\n[Black \"Müller, Ann\"]\n\n1. Nf3 d5 2. d4 Nf6 3. c4 1/2-1/2\n\n"
            "[White \"Cy\"]\n[Black \"Bob\"]\n\n1. d4 Ke7 0-1\n\n"
            "[White \"Cy\"]\n[Black \"Bob\"]\n\n1. d4 (1. e4) d5 2. Nf3 Nf6 3. g3 *\n\n"
            "[White \"Cy\"]\n[Black \"Bob\"]\n\n1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 d5 0-1\n");
    }
};

std::string explored(const Explorer& explorer, std::string_view moves) {
    const Position position = testing::game_of(moves).position();
    std::string table;
    for (const ExploredMove& row : explorer.moves(position))
        table += fmt::format("{} {} {};", notation::to_san(position, row.move), row.games, row.score_text());
    return table;
}

TEST_CASE_FIXTURE(ClubGames, "the explorer counts transpositions, and each game once") {
    const Explorer explorer{{file}};
    CHECK(explored(explorer, "") == "d4 2 100%;Nf3 2 25%;");
    CHECK(explored(explorer, "g1f3") == "d5 2 75%;Nf6 1 100%;");
    CHECK(explored(explorer, "g1f3 g8f6 d2d4 d7d5") == "c4 2 75%;g3 1 -;");
    CHECK(explored(explorer, "e2e4").empty());

    const auto games = explorer.games(testing::game_of("d2d4 d7d5 g1f3 g8f6 g2g3").position());
    REQUIRE(games.size() == 1);
    CHECK(games.front()->number == 4);
    CHECK(explorer.games(Position{}).size() == 4);
    CHECK(explorer.warning().find("club.PGN:14") != std::string::npos);
}

TEST_CASE_FIXTURE(ClubGames, "the explorer keeps to one player's games with one colour") {
    const Explorer explorer{{file, Colour::black, "ann MÜLLER"}};
    CHECK(explorer.description() == "1 game of club.PGN with ann MÜLLER as Black");
    CHECK(explored(explorer, "") == "Nf3 1 50%;");
    CHECK_THROWS_WITH_AS(Explorer({file, Colour::black, "Cy"}), doctest::Contains("no game with Cy as Black"),
                         Error);
}

TEST_CASE_FIXTURE(ClubGames, "a PGN file serves as a book, for the opening only") {
    const Game game = testing::game_of("g1f3");
    const Move d5 = notation::find_san(game.position(), "d5");
    CHECK(Book{file}.entries(game).front() == BookEntry{d5, 2});
    CHECK(Book{std::make_shared<const Explorer>(ChosenGames{file, Colour::black, "Ann"})}.entries(game) ==
          std::vector<BookEntry>{{d5, 1}});

    Setup late = game.position().setup();
    late.move_number = Book::last_move_from_games + 1;
    CHECK(Book{file}.entries(Game{Position{late}}).empty());
}

}  // namespace
}  // namespace ivory::formats
