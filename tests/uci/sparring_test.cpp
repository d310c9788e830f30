#include <doctest/doctest.h>

#include <string>

#include "support/book.hpp"
#include "support/files.hpp"
#include "support/games.hpp"
#include "uci/client.hpp"

namespace ivory::testing {

TEST_CASE("UCI_Elo acts only with UCI_LimitStrength, and sets the nodes") {
    Client client;
    const auto nodes = [&] {
        return std::stoi(field(client.search("go nodes 5000").last("info depth"), "nodes"));
    };
    client.ask("setoption name UCI_Elo value 1000");
    CHECK(nodes() >= 5000);
    client.ask("setoption name UCI_LimitStrength value true");
    CHECK(nodes() < 4000);
    client.ask("setoption name UCI_Elo value 2800");
    CHECK(nodes() <= 5000);
    client.ask("setoption name MultiPV value 3");
    CHECK(field(client.search("go depth 3").last("info depth"), "multipv") == "3");
    client.ask("setoption name MultiPV value 1");

    const Game game = game_of("e2e4");
    for (const std::string go :
         {"go nodes 0", "go btime 0", "go depth 0", "go btime 60000", "go infinite\nstop"}) {
        CAPTURE(go);
        check_search_output(game, client.search(game, go));
    }
    client.ask("setoption name UCI_LimitStrength value false");
    CHECK(nodes() >= 5000);
}

TEST_CASE("the book needs OwnBook and a file, in either order") {
    const ScratchFolder folder;
    write_file(folder / "odd book.bin", odd_book);
    Client client;
    const auto plays_from_book = [&] {
        const Transcript output = client.search(Game{}, "go depth 5");
        check_search_output(Game{}, output);
        return output.best_move() == "a2a3" || output.best_move() == "h2h3";
    };
    const std::string set_file = "setoption name Book File value ";

    client.ask(set_file + (folder / "odd book.bin").string());
    CHECK_FALSE(plays_from_book());
    client.ask("setoption name OwnBook value true");
    CHECK(plays_from_book());
    CHECK(client.ask(set_file + (folder / "missing.bin").string()).notes("missing.bin"));
    client.ask("setoption name UCI_AnalyseMode value true");
    CHECK_FALSE(plays_from_book());
    client.ask("setoption name UCI_AnalyseMode value false");
    CHECK(plays_from_book());
    client.ask(set_file + "<empty>");
    CHECK_FALSE(plays_from_book());
    client.ask(set_file + (folder / "odd book.bin").string());
    CHECK(plays_from_book());
}

}  // namespace ivory::testing
