#include <doctest/doctest.h>
#include <fmt/format.h>

#include <string>
#include <vector>

#include "notation/fen.hpp"
#include "notation/uci_move.hpp"
#include "player/go_line.hpp"
#include "support/games.hpp"
#include "uci/client.hpp"

namespace ivory::testing {
namespace {

using search::Milliseconds;

player::Request request_for_black(std::string_view text) {
    player::Request request;
    request.game = game_of("e2e4");
    player::read_go(notation::split_words(text), request, [](std::string_view) {});
    return request;
}

void check_waits(Client& client, std::string_view fen, std::string_view go, std::string_view release) {
    INFO(fmt::format("{}: {}, {}", fen, go, release));
    const int early = client.ask(fmt::format("position fen {}\n{}", fen, go)).count("bestmove");
    CHECK(early + client.until_quiet().count("bestmove") == 0);
    CHECK(client.search(release).best_move().size() == 4);
}

}  // namespace

TEST_CASE("go takes its fields in any order") {
    const player::Request request = request_for_black(
        "binc 4 searchmoves e7e5 e2e4 c7c5 depth 5 btime -2 nodes 5000000000 wtime 1 mate 6 winc 3 movetime "
        "7 movestogo 8 ponder");
    const search::Limits& limits = request.limits;
    CHECK(limits.time_left == Milliseconds{-2});
    CHECK(limits.increment == Milliseconds{4});
    CHECK(limits.depth == 5);
    CHECK(limits.nodes == 5'000'000'000U);
    CHECK(limits.mate == 6);
    CHECK(limits.move_time == Milliseconds{7});
    CHECK(limits.moves_to_go == 8);
    CHECK(limits.search_moves.size() == 2);
    CHECK(request.ponder);
    CHECK(!request.infinite);
}

TEST_CASE("only a go that names no limit waits for stop") {
    CHECK(request_for_black("").infinite);
    CHECK(request_for_black("searchmoves e7e5").infinite);
    CHECK(request_for_black("depth 3 infinite").infinite);
    CHECK(request_for_black("wtime 900").limits.time_left == Milliseconds{900});
    CHECK(!request_for_black("wtime 900 depth 3").limits.time_left.has_value());
    CHECK(!request_for_black("movetime soon").infinite);
    CHECK(!request_for_black("btime 1 movestogo 0").limits.moves_to_go.has_value());
}

TEST_CASE("at every level, the first limit ends the search with a legal move and a scored line") {
    Client client;
    const Game game = game_of("e2e4");
    for (int level = 1; level <= 5; ++level) {
        client.ask(fmt::format("setoption name Skill Level value {}", level));
        for (const std::string go :
             {"go depth 0", "go nodes 0", "go movetime 0", "go mate 0", "go wtime 0 btime 0", "go depth -1",
              "go depth", "go wtime 900000000 btime -500", "go btime 1", "go wtime 1",
              "go btime 1 binc 900000000", "go btime 30 binc 900000000 movestogo 1", "go depth 100 nodes 1",
              "go depth 2 movetime 99999999999999999999",
              "go btime 99999999999999999999 binc 99999999999999999999 depth 2", "go infinite\nstop"}) {
            INFO("level ", level, ": ", go);
            check_search_output(game, client.search(game, go));
        }
        CHECK(client.search(game, "go searchmoves h7h5 depth 2").best_move() == "h7h5");
    }
}

TEST_CASE("Move Overhead comes off movetime") {
    Client client;
    client.ask("setoption name Move Overhead value 10000");
    client.send("go movetime 10001");
    CHECK(client.until("bestmove", std::chrono::seconds{9}).best_move() != "0000");
}

TEST_CASE("go mate ends at the mate") {
    Client client;
    const Game game{notation::parse_fen("7k/8/8/8/8/8/R7/1R2K3 w")};
    const Transcript output = client.search(game, "go mate 2");
    check_search_output(game, output);
    CHECK(field(output.last("info depth"), "mate") == "2");
}

TEST_CASE("go mate says when there is none, or when its proof was cut short, and still gives a move") {
    Client client;
    const Transcript proved = client.search(Game{}, "go mate 2");
    check_search_output(Game{}, proved);
    CHECK(proved.last("info string") == "info string no mate in 2");

    const Transcript unfinished = client.search(Game{}, "go mate 9 nodes 1000");
    check_search_output(Game{}, unfinished);
    CHECK(unfinished.last("info string").starts_with("info string the proof was cut short after 1000 nodes"));
}

TEST_CASE("at every level, infinite and ponder wait, even with mate found or no move to make") {
    Client client;
    for (int level = 1; level <= 5; ++level) {
        CAPTURE(level);
        client.ask(fmt::format("setoption name Skill Level value {}", level));
        for (const std::string_view fen : {mate_in_one_fen, checkmated_fen}) {
            check_waits(client, fen, "go infinite depth 1", "stop");
            check_waits(client, fen, "go wtime 1 btime 1 ponder", "ponderhit");
            check_waits(client, fen, "go ponder depth 1", "stop");
        }
        check_waits(client, mate_in_one_fen, "go\nponderhit", "stop");
    }
    CHECK(client.ask("stop\nponderhit").lines.size() == 1);
}

TEST_CASE("a stop is never lost and never leaks") {
    Client client;
    for (int round = 0; round < 10; ++round) {
        check_search_output(Game{}, client.search("stop\ngo infinite\nstop\nstop\ngo depth 3"));
        CHECK(field(client.until("bestmove").last("info depth"), "depth") == "3");
    }
}

TEST_CASE("ucinewgame, position and go end an open search, which still answers") {
    Client client;
    for (const std::string open : {"go infinite", "go", "go ponder wtime 1000"}) {
        for (const std::string next : {"ucinewgame", "position startpos", "go depth 1"}) {
            INFO(open, ", ", next);
            client.ask(open);
            CHECK(client.search(next).best_move() != "0000");
            if (next.starts_with("go")) client.until("bestmove");
        }
    }
}

TEST_CASE("with no legal move there is a score and no move") {
    Client client;
    using Lines = std::vector<std::string>;
    CHECK(client.search(Game{notation::parse_fen(checkmated_fen)}, "go depth 5").lines ==
          Lines{"info depth 0 score mate 0", "bestmove 0000"});
    CHECK(client.search(Game{notation::parse_fen(stalemated_fen)}, "go wtime 9 btime 9").lines ==
          Lines{"info depth 0 score cp 0", "bestmove 0000"});
}

TEST_CASE("no ponder move ends the game, and a forced move has a scored line") {
    Client client;
    const Game game{notation::parse_fen("7k/R7/8/8/8/8/8/1R2K3 b")};
    const Transcript output = client.search(game, "go depth 14");
    check_search_output(game, output);
    CHECK(output.best_move() == "h8g8");
    CHECK(field(output.last("info depth"), "mate") == "-1");
    check_search_output(game, client.search(game, "go btime 60000"));
    CHECK(!field(client.search(Game{}, "go depth 4").lines.back(), "ponder").empty());
}

TEST_CASE("a forced move on a clock has a real score, and a ponder move that goes on with the game") {
    Client client;
    const Game game{notation::parse_fen("r4rQk/6pp/7N/8/8/8/6PP/6K1 b")};
    const Transcript output = client.search(game, "go wtime 36000000 btime 36000000");
    check_search_output(game, output);
    CHECK(field(output.last("info depth"), "mate") == "-1");
    CHECK(!field(output.lines.back(), "ponder").empty());
}

TEST_CASE("wherever a search is cut short, it has a ponder move") {
    Client client;
    const Game game = game_of("e2e4 c7c5 g1f3 d7d6 d2d4");
    for (int nodes = 0; nodes < 5000; nodes += 1 + nodes / 4) {
        const Transcript output = client.search(game, fmt::format("go nodes {}", nodes));
        check_search_output(game, output);
        CHECK(!field(output.lines.back(), "ponder").empty());
    }
}

TEST_CASE("a long search names its current move") {
    Client client;
    client.send("setoption name MultiPV value 2\ngo infinite");
    std::string line;
    do {
        line = client.until("info depth").lines.back();
    } while (field(line, "currmove").empty());
    CHECK(notation::find_uci_move(Position{}, field(line, "currmove")));
    CHECK(std::stoi(field(line, "currmovenumber")) >= 1);
    client.search("stop");
}

TEST_CASE("quick iterations make no flood") {
    Client client;
    const Transcript output = client.search("position fen 4k3/8/8/8/8/8/8/4K3 w\ngo depth 200");
    const std::string last = output.last("info depth");
    CHECK(std::stoi(field(last, "depth")) > 100);
    CHECK(output.count("info depth") <= 32 + std::stoi(field(last, "time")) / 20);
}

TEST_CASE("every line of whole games replays") {
    Client client;
    client.ask("setoption name UCI_Chess960 value true");
    Random random{5};
    for (const auto* fen : {"8/8/8/3k4/8/8/8/RR2K3 w", "8/8/8/3k4/8/8/2r5/R3K3 w - - 88 70",
                            "1rk3r1/ppq1bpp1/2npbn1p/2p1p3/2P1P3/1PNP1NP1/PB1Q1PBP/1RK3R1 w GBgb"}) {
        Game game{notation::parse_fen(fen)};
        while (game.ending() == Ending::none && game.moves().size() < 40) {
            const Transcript output = client.search(game, fmt::format("go nodes {}", random.below(3000)));
            check_search_output(game, output);
            game.play(notation::find_uci_move(game.position(), output.best_move()));
        }
    }
}

}  // namespace ivory::testing
