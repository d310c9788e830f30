#include <doctest/doctest.h>

#include <algorithm>
#include <chrono>
#include <functional>
#include <string>
#include <vector>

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

TEST_CASE("UCI_AnalyseMode gives full strength, whatever the level or the rating") {
    Client client;
    const auto nodes = [&] { return field(client.search("go nodes 9000").last("info depth"), "nodes"); };
    client.ask("setoption name UCI_AnalyseMode value true\nsetoption name UCI_LimitStrength value true");
    CHECK(nodes() == "9000");
    client.ask("setoption name Skill Level value 1");
    CHECK(nodes() == "9000");
    client.ask("setoption name UCI_AnalyseMode value false");
    CHECK(nodes() == "1");
}

TEST_CASE("the dial gives all its lines, sorted after the first") {
    Client client;
    client.ask("setoption name UCI_LimitStrength value true\nsetoption name MultiPV value 6");
    for (const std::string position : {"startpos moves e2e4 d7d5", "fen 4k3/8/8/8/8/8/PPPPPP2/4K3 w"}) {
        std::vector<int> scores;
        for (const std::string& line :
             client.search("position " + position + "\ngo depth 3").starting("info depth"))
            scores.push_back(std::stoi(field(line, "cp")));
        REQUIRE(scores.size() == 6);
        CHECK(std::is_sorted(scores.begin() + 1, scores.end(), std::greater{}));
    }
}

TEST_CASE("with Match Opponent, the dial plays as it would at the opponent's rating") {
    const auto play = [](const std::string& options) {
        Client client;
        client.ask("setoption name Seed value 3\n" + options);
        return field(client.search("go nodes 30000").last("info depth"), "nodes");
    };
    const std::string match = "setoption name Match Opponent value true\n";
    const std::string opponent = "setoption name UCI_Opponent value ";
    const std::string rated = opponent + "FM 2250 human Ann O. Nym\n";
    CHECK(play(rated + match) ==
          play("setoption name UCI_LimitStrength value true\nsetoption name UCI_Elo value 2250"));
    CHECK(play(rated) == "30000");
    CHECK(play(match + rated + opponent + "none none computer Other") == "30000");
    CHECK(Client{}.ask(opponent + "Ann").notes("needs a title and a rating"));
}

TEST_CASE("Human Pace holds the dial's move until stop, but not on a low clock or at full strength") {
    Client client;
    client.ask("setoption name Human Pace value true\nsetoption name Seed value 1");
    const Game game = game_of("e2e4 e7e5 g1f3 b8c6 f1c4 f8c5 c2c3 g8f6 d2d3 d7d6 e1g1 a7a6 a2a4 e8g8");
    const std::string go = "go wtime 7200000 btime 7200000 depth 2";
    check_search_output(game, client.search(game, go));
    client.ask("setoption name UCI_LimitStrength value true");
    check_search_output(game, client.search(game, "go wtime 900 btime 900"));
    CHECK(client.ask(position_command(game) + '\n' + go).count("bestmove") == 0);
    CHECK_THROWS(client.until("bestmove", std::chrono::seconds{1}));
    check_search_output(game, client.search("stop"));
}

TEST_CASE("Contempt prices a draw in a game, but not in analysis") {
    Client client;
    client.ask(
        "setoption name Contempt value 25\nsetoption name UCI_ShowWDL value true\nposition fen "
        "7k/8/8/8/8/8/8/KB6 w");
    const auto score = [&](std::string_view go) { return field(client.search(go).last("info depth"), "cp"); };
    CHECK(client.search("go depth 3").last("info depth").find("cp -25 wdl 0 1000 0") != std::string::npos);
    client.send("go infinite");
    CHECK(field(client.until("info depth").lines.back(), "cp") == "0");
    CHECK(score("stop") == "0");
    client.ask("setoption name UCI_AnalyseMode value true");
    CHECK(score("go depth 3") == "0");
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
