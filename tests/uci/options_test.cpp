#include <doctest/doctest.h>
#include <fmt/format.h>

#include <set>
#include <string>

#include "notation/fen.hpp"
#include "notation/words.hpp"
#include "support/files.hpp"
#include "tablebase/syzygy.hpp"
#include "uci/client.hpp"

namespace ivory::testing {
namespace {

/// What Arena sends: every option at its default.
std::string all_defaults(Client& client) {
    std::string commands;
    for (const std::string& line : client.ask("uci").starting("option ")) {
        if (field(line, "type") == "button") continue;
        commands +=
            fmt::format("set{} value {}\n", line.substr(0, line.find(" type ")), field(line, "default"));
    }
    return commands;
}

int nodes_of_search(Client& client) {
    return std::stoi(field(client.search("go depth 6").last("info depth"), "nodes"));
}

std::string random_moves(Client& client, int seed) {
    client.ask(fmt::format("setoption name Skill Level value 1\nsetoption name Seed value {}", seed));
    std::string moves;
    for (int turn = 0; turn < 8; ++turn) moves += client.search("go depth 1").best_move();
    return moves;
}

}  // namespace

TEST_CASE("the options that clients expect are declared") {
    Client client;
    const Transcript output = client.ask("uci");
    for (const std::string option : {"Hash type spin default 16 min 1",
                                     "Clear Hash type button",
                                     "Threads type spin default 1 min 1",
                                     "Ponder type check default false",
                                     "Move Overhead type spin default 10 min 0",
                                     "UCI_Chess960 type check default false",
                                     "Skill Level type spin default 5 min 1 max 5",
                                     "Seed type spin default 0",
                                     "EvalFile type string default <empty>",
                                     "MultiPV type spin default 1 min 1 max 256",
                                     "UCI_ShowWDL type check default false",
                                     "SyzygyPath type string default <empty>",
                                     "SyzygyProbeDepth type spin default 1",
                                     "SyzygyProbeLimit type spin default 7",
                                     "Syzygy50MoveRule type check default true",
                                     "UCI_AnalyseMode type check default false",
                                     "Contempt type spin default 0",
                                     "Hash File type string default <empty>",
                                     "Save Hash type button",
                                     "Load Hash type button",
                                     "Human Pace type check default false",
                                     "UCI_Opponent type string",
                                     "Match Opponent type check default false",
                                     "Debug Log File type string default <empty>"}) {
        CAPTURE(option);
        CHECK(output.count("option name " + option) == 1);
    }
}

TEST_CASE("a value is clamped or refused, with a reason") {
    Client client;
    CHECK(client.ask("setoption name  move   OVERHEAD value 100\nsetoption name ponder value TRUE")
              .lines.size() == 1);
    CHECK(client.ask("setoption name Hash value -5").notes("set to 1"));
    CHECK(client.ask("setoption name MultiPV value 99999999999999999999").notes("set to 256"));
    CHECK(client.ask("setoption name MultiPV value 4294967297").notes("set to 256"));
    CHECK(client.ask("setoption name Threads value many").notes("Threads needs a whole number, not 'many'"));
    CHECK(client.ask("setoption name Threads").notes("Threads needs a whole number"));
    CHECK(client.ask("setoption name Ponder value maybe").notes("true or false"));
    CHECK(client.ask("setoption name Courage value 1").notes("no option 'Courage'"));
    CHECK(client.ask("setoption").notes("needs 'name"));
}

TEST_CASE("Save Hash and Load Hash carry a search's results to another process") {
    const ScratchFolder folder;
    const std::string set_up =
        "setoption name Hash value 2\nsetoption name Hash File value " + (folder / "my hash").string();
    Client today;
    CHECK(today.ask("setoption name Save Hash").notes("set 'Hash File' first"));
    today.ask(set_up);
    const int first = nodes_of_search(today);
    // Entries of the same depth can cost nodes as well as save them, since they call for singular extensions.
    today.search("go depth 12");
    CHECK(today.ask("setoption name Save Hash").notes("saved the hash of 2 MB"));

    Client tomorrow;
    CHECK(tomorrow.ask(set_up + "\nsetoption name Load Hash\nucinewgame").notes("loaded the hash of 2 MB"));
    CHECK(nodes_of_search(tomorrow) < first);
    CHECK(tomorrow.ask("setoption name Hash value 1\nsetoption name Load Hash").notes("only the deepest"));
    write_file(folder / "my hash", "rubbish");
    CHECK(tomorrow.ask("setoption name Load Hash").notes("not an Ivory hash file"));
}

TEST_CASE("Debug Log File appends both directions with times, until it is emptied") {
    const ScratchFolder folder;
    write_file(folder / "my log.txt", "earlier\n");
    const std::string set_file = "setoption name Debug Log File value ";
    Client client;
    client.ask(set_file + (folder / "my log.txt").string());
    CHECK(client.ask(set_file + (folder / "absent/log.txt").string()).notes("cannot open the log file"));
    client.search("go depth 1");
    client.ask(set_file + "<empty>");
    client.search("go depth 2");

    const std::string log = read_file(folder / "my log.txt");
    CHECK(log.starts_with("earlier\n20"));
    CHECK(log.find("Z >> isready\n") == std::string_view{"earlier\n2026-01-31T12:00:00.000"}.size());
    CHECK(log.find("Z >> go depth 1\n") < log.find("Z << bestmove "));
    CHECK(log.find("Z << bestmove ") != std::string::npos);
    CHECK(log.find("go depth 2") == std::string::npos);
}

TEST_CASE("Fathom says nothing of its own about damaged tables, or when it closes sound ones" *
          doctest::skip(!tablebase::Syzygy::is_supported())) {
    const ScratchFolder folder;
    write_file(folder / "KQvK.rtbw", std::string(100, 'x'));
    write_file(folder / "KPvK.rtbw", std::string(80, '\0'));
    const auto tables = shared_data("syzygy");
    if (tables) std::filesystem::copy(*tables / "KRvK.rtbw", folder.path());
    Client client{"exec \"$0\" 2>&1"};
    const Transcript opening = client.ask("setoption name SyzygyPath value " + folder.path().string());
    CHECK(opening.lines.size() == 3);
    CHECK(opening.notes(tables ? "found 1 WDL and 0 DTZ tables, of up to 3 men" : "found no tablebases"));
    CHECK(opening.notes("KPvK.rtbw is not a Syzygy table"));
    for (const std::string fen : {"8/8/3k4/8/8/8/8/KR6 w", "8/8/3k4/8/8/8/P7/K7 w"}) {
        const Transcript output = client.search("position fen " + fen + "\ngo depth 3");
        CHECK(output.count("info depth") + 1 == std::ssize(output.lines));
    }
    CHECK(client.ask("setoption name SyzygyPath value <empty>").lines.size() == 1);
}

TEST_CASE("tablebase folders past the limit are left out, or all of them in a build without Fathom") {
    std::string folders;
    for (int count = 0; count < 40; ++count) folders += "absent" + std::to_string(count) + ':';
    const Transcript output = Client{}.ask("setoption name SyzygyPath value " + folders);
    if (!tablebase::Syzygy::is_supported()) {
        CHECK(output.notes("this build has no tablebases"));
        CHECK(Client{}.ask("setoption name SyzygyPath value <empty>").count("info string") == 0);
        return;
    }
    CHECK(output.notes("absent31"));
    CHECK(!output.notes("absent32"));
    CHECK(output.notes("past the limit of 32"));
}

TEST_CASE("unchanged options cost nothing and cancel nothing") {
    Client client;
    const std::string defaults = all_defaults(client);
    const int cold = nodes_of_search(client);
    const int warm = nodes_of_search(client);
    REQUIRE(warm != cold);

    for (const auto* forget : {"ucinewgame", "setoption name Clear Hash"}) {
        client.ask(forget);
        CHECK(nodes_of_search(client) == cold);
    }
    CHECK(client.ask(defaults).lines.size() == 1);
    CHECK(nodes_of_search(client) == warm);

    client.ask("go infinite\n" + defaults);
    CHECK(client.until_quiet().count("bestmove") == 0);
    CHECK(client.ask("stop").count("bestmove") == 1);
}

TEST_CASE("a seed makes the low levels repeatable, and sending it again does not restart them") {
    Client client;
    const std::string first = random_moves(client, 7);
    CHECK(random_moves(client, 7) != first);
    CHECK(random_moves(client, 8) != first);
    CHECK(random_moves(client, 7) == first);

    Client seeded{R"(exec "$0" --seed 7)"};
    CHECK(random_moves(seeded, 0) == first);
}

TEST_CASE("castling is written as UCI_Chess960 says, and read in every form") {
    Client client;
    const std::string position = "position fen r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1";
    for (const auto* form : {"e1g1", "e1h1", "O-O"}) {
        CHECK(client.search(fmt::format("{}\ngo depth 1 searchmoves {}", position, form)).best_move() ==
              "e1g1");
    }
    client.ask("setoption name UCI_Chess960 value true");
    const Transcript output = client.search("go depth 1 searchmoves O-O-O");
    CHECK(output.best_move() == "e1a1");
    CHECK(field(output.last("info depth"), "pv") == "e1a1");
    for (const auto* rights : {"KQkq", "GBgb"}) {
        client.send(fmt::format("position fen 1rk3r1/8/8/8/8/8/8/1RK3R1 w {} - 0 1 moves c1b1", rights));
        CHECK(client.ask("d").last("Fen") == "Fen: 1rk3r1/8/8/8/8/8/8/2KR2R1 b kq - 1 1");
    }
}

TEST_CASE("MultiPV gives a line for each of the best moves, as far as there are moves") {
    Client client;
    client.ask("setoption name MultiPV value 3");
    const auto heads = [&client](std::string_view go) {
        const Transcript output = client.search(go);
        check_search_output(Game{}, output);
        std::set<std::string> moves;
        for (const std::string& line : output.starting("info depth 4")) moves.insert(field(line, "pv"));
        CHECK(std::to_string(moves.size()) == field(output.last("info depth"), "multipv"));
        return moves;
    };
    CHECK(heads("go depth 4").size() == 3);
    CHECK(heads("go depth 4 searchmoves a2a3 h2h4 a2a3") == std::set<std::string>{"a2a3", "h2h4"});
}

TEST_CASE("UCI_ShowWDL adds chances that sum to a thousand") {
    Client client;
    CHECK(field(client.search("go depth 2").last("info depth"), "wdl").empty());
    const std::string line =
        client.search("setoption name UCI_ShowWDL value true\ngo depth 2").last("info depth");
    const auto words = notation::split_words(std::string_view{line}.substr(line.find("wdl")));
    CHECK(*notation::parse_integer(words[1]) + *notation::parse_integer(words[2]) +
              *notation::parse_integer(words[3]) ==
          1000);
    const Transcript mate = client.search(Game{notation::parse_fen(mate_in_one_fen)}, "go depth 2");
    CHECK(mate.last("info depth").find("score mate 1 wdl 1000 0 0 ") != std::string::npos);
}

}  // namespace ivory::testing
