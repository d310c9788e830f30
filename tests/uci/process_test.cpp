#include <doctest/doctest.h>
#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <string>

#include "support/files.hpp"
#include "uci/client.hpp"

namespace ivory::testing {

TEST_CASE("the handshake is the name, the author, the options and uciok") {
    Client client;
    client.send("uci");
    const Transcript output = client.until("uciok");
    CHECK(output.lines[0].starts_with("id name Ivory "));
    CHECK(output.lines[1].starts_with("id author "));
    CHECK(output.count("option name ") == std::ssize(output.lines) - 3);
    CHECK(client.ask("").lines.size() == 1);
}

TEST_CASE("unknown words, odd spacing and a byte-order mark do no harm") {
    Client client;
    client.send("\xEF\xBB\xBFisready\r");
    CHECK(client.until("readyok").lines.size() == 1);
    CHECK(client.ask("xboard\nprotover 2\ndebug on\n\n \t\r").lines.size() == 1);
    CHECK(client.ask("castle now").notes("unknown command 'castle'"));
    CHECK(
        client.search("hello\tposition \t startpos\tmoves f2f3 e7e5 g2g4\r\nGO fast depth 2\r").best_move() ==
        "d8h4");
}

TEST_CASE("the output is ASCII whatever comes in") {
    Client client;
    const Transcript output =
        client.ask("caf\xC3\xA9\x1B[2J\nsetoption name EvalFile value caf\xC3\xA9\x1B.net");
    CHECK(output.count("info string") == 2);
    for (const std::string& line : output.lines) {
        CHECK(std::ranges::all_of(line, [](char letter) { return letter >= ' ' && letter <= '~'; }));
    }
}

TEST_CASE("isready, stop and quit are answered in any state") {
    const std::string queued =
        fmt::format("{0}\nposition startpos moves e2e4\nucinewgame\n{0}\n{0}", endless_go);
    for (const std::string& work :
         {std::string{"go infinite"}, std::string{"go"}, std::string{"go ponder wtime 1"}, queued}) {
        CAPTURE(work);
        const int searches = work == queued ? 3 : 1;
        Client client;
        CHECK(client.ask(work).count("bestmove") == 0);
        CHECK(client.ask("setoption name Hash value 2").count("bestmove") == 0);
        CHECK(client.ask("stop").count("bestmove") == searches);
        client.ask(work);
        client.send("quit");
        CHECK(client.until_exit().count("bestmove") == searches);
    }
}

TEST_CASE("perft and the tools can be stopped, and then give no total") {
    for (const std::string work : {"go perft 20", "bench 100", "genfens 100000000"}) {
        CAPTURE(work);
        Client client;
        client.ask(work);
        const Transcript output = client.ask("stop");
        CHECK(output.notes("stopped"));
        CHECK(output.count("Nodes searched") == 0);
        client.ask(work);
        client.send("quit");
        client.until_exit();
    }
}

TEST_CASE("quit loses no answer to an earlier command") {
    Client client;
    client.send("uci\nisready\nd\nquit\nuci");
    const Transcript output = client.until_exit();
    CHECK(output.count("uciok") == 1);
    CHECK(output.count("readyok") == 1);
    CHECK(output.count("Fen: ") == 1);
}

TEST_CASE("the end of input finishes bounded searches, each to its end") {
    Client client;
    client.process().write("go depth 4\nposition startpos moves e2e4\ngo depth 5\nucinewgame\ngo depth 3");
    client.process().close_input();
    const Transcript output = client.until_exit();
    std::string depths;
    for (std::size_t line = 1; line < output.lines.size(); ++line) {
        if (output.lines[line].starts_with("bestmove")) depths += field(output.lines[line - 1], "depth");
    }
    CHECK(depths == "453");
}

TEST_CASE("a search that waited its turn still gets its whole time") {
    Client client;
    client.ask("setoption name Move Overhead value 0");
    const auto start = std::chrono::steady_clock::now();
    client.search("go movetime 40\ngo movetime 40\ngo movetime 40");
    client.until("bestmove");
    client.until("bestmove");
    CHECK(std::chrono::steady_clock::now() - start >= std::chrono::milliseconds{110});
}

TEST_CASE("the end of input stops an unbounded search") {
    for (const auto* go : {"go", "go infinite", "go ponder wtime 1000 btime 1000"}) {
        Client client;
        client.send(go);
        client.process().close_input();
        CHECK(client.until_exit().count("bestmove") == 1);
    }
}

TEST_CASE("commands cannot pile up without end behind an open search") {
    Client client;
    std::string flood = "go infinite\n";
    for (int line = 0; line < 17'000; ++line) flood += "setoption name Hash value 16\n";
    check_search_output(Game{}, client.search(flood));
    CHECK(client.ask("").lines.size() == 1);
}

TEST_CASE("a closed output pipe ends the engine cleanly") {
    for (const bool closes_input : {false, true}) {
        Client client{R"(exec 3>&1; { "$0"; echo "status $?" >&3; } | head -n 1)"};
        client.send(fmt::format("{}\nisready", endless_go));
        if (closes_input) client.process().close_input();
        CHECK(client.until("status").lines.back() == "status 0");
    }
}

TEST_CASE("the search does not depend on the system's default stack") {
    Client client{R"(ulimit -s 256 && exec "$0")"};
    const Transcript output = client.search(
        "setoption name Threads value 2\n"
        "position fen 4k3/8/8/p2p2p1/P2P2P1/8/8/4K3 w\ngo nodes 20000");
    CHECK(output.best_move().starts_with("e1"));
}

TEST_CASE("memory that cannot be had is reported, and the engine plays on") {
    Client probe{R"(ulimit -v 1000000 && "$0" --version >/dev/null 2>&1)"};
    if (probe.process().wait() != 0) {
        report_skipped("a failed Hash: this build cannot run under a cap on address space");
        return;
    }
    Client client{R"(ulimit -v 1000000 && exec "$0")"};
    // Cut to 32 bits, these bytes would be 1 MB.
    CHECK(client.ask("setoption name Hash value 4097").notes("cannot be had"));
    check_search_output(Game{}, client.search("go depth 3"));
}

TEST_CASE("a table above 4 GB and the most threads that are declared both search") {
    if (std::getenv("IVORY_TEST_LARGE") == nullptr) {
        report_skipped(
            "Hash 4200 and the most Threads, which need 5 GB, because IVORY_TEST_LARGE is not set");
        return;
    }
    Client client;
    client.send("uci");
    const std::string most = field(client.until("uciok").last("option name Threads"), "max");
    const auto permille_used = [&client](const std::string& options) {
        CHECK(client.ask(options).count("info string") == 0);
        const Transcript output = client.search("go nodes 1000000");
        CHECK(output.count("info string") == 0);
        check_search_output(Game{}, output);
        return std::stoi(field(output.last("info depth"), "hashfull"));
    };
    // Cut to 32 bits, the larger size would be the smaller.
    const int of_small_table = permille_used("setoption name Hash value 104");
    CHECK(permille_used("setoption name Hash value 4200") < of_small_table / 4);
    permille_used("setoption name Hash value 16\nsetoption name Threads value " + most);
}

}  // namespace ivory::testing
