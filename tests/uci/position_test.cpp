#include <doctest/doctest.h>
#include <fmt/format.h>

#include <string>
#include <utility>
#include <vector>

#include "notation/fen.hpp"
#include "support/games.hpp"
#include "uci/client.hpp"

namespace ivory::testing {
namespace {

std::string fen_after(Client& client, std::string_view position) {
    return client.ask(fmt::format("position {}\nd", position)).last("Fen: ").substr(5);
}

std::string knight_dance(int plies) {
    std::string moves;
    for (int ply = 0; ply < plies; ply += 4) moves += " g1f3 g8f6 f3g1 f6g8";
    return moves;
}

}  // namespace

TEST_CASE(
    "only with UCI_Chess960, sent before or after, do other than the classical squares keep their rights") {
    Client client;
    CHECK(fen_after(client, "fen 4k3/8/8/8/8/8/8/1R2K2R w KQ") == "4k3/8/8/8/8/8/8/1R2K2R w K - 0 1");
    CHECK(fen_after(client, "fen r3k1r1/8/8/8/8/8/8/R3K2R w HAga") == "r3k1r1/8/8/8/8/8/8/R3K2R w KQq - 0 1");
    CHECK(fen_after(client, "fen 4k3/8/8/8/8/8/8/R4K1R w KQ") == "4k3/8/8/8/8/8/8/R4K1R w - - 0 1");
    CHECK(client.ask("setoption name UCI_Chess960 value true\nd").last("Fen: ").ends_with("w KQ - 0 1"));
}

TEST_CASE("eval names checkmate and stalemate") {
    Client client;
    const auto evaluation = [&](std::string_view fen) {
        return client.ask(fmt::format("position fen {}\neval", fen)).last("Evaluation");
    };
    CHECK(evaluation(checkmated_fen) == "Evaluation: Black is in checkmate");
    CHECK(evaluation(stalemated_fen) == "Evaluation: Black is in stalemate");
}

TEST_CASE("position takes short FENs, and drops what the board contradicts") {
    Client client;
    CHECK(fen_after(client, "fen 4k3/8/8/8/8/8/8/4K2R b K -") == "4k3/8/8/8/8/8/8/4K2R b K - 0 1");
    CHECK(fen_after(client, "fen 4k3/8/8/8/8/8/8/4K2R w KQkq e6 3 9 moves") ==
          "4k3/8/8/8/8/8/8/4K2R w K - 3 9");
    CHECK(fen_after(client, "fen 4k3/8/8/8/8/8/8/4K2R w K moves O-O 0000")
              .starts_with("4k3/8/8/8/8/8/8/5RK1 w - -"));
    CHECK(fen_after(client, "startpos moves e2e4\nposition startpos moves") == notation::to_fen(Position{}));
    CHECK(client.ask("position startpos e2e4").notes("ignored 'e2e4'"));
}

TEST_CASE("an en passant square is in the key only if the capture is legal") {
    Client client;
    const auto key = [&client](std::string_view fen) {
        return client.ask(fmt::format("position fen {}\nd", fen)).last("Key");
    };
    CHECK(key("8/8/8/1K1pP2r/8/8/6k1/8 w - d6") == key("8/8/8/1K1pP2r/8/8/6k1/8 w - -"));
    CHECK(key("8/8/8/1K1pP3/8/8/6k1/8 w - d6") != key("8/8/8/1K1pP3/8/8/6k1/8 w - -"));
}

TEST_CASE("the longest game is accepted, and only a line over 1 MiB is refused") {
    Client client;
    const Transcript longest =
        client.search("position startpos moves" + knight_dance(17'700) + " f2f3 e7e5 g2g4\ngo depth 2");
    CHECK(longest.best_move() == "d8h4");

    std::string line = "position startpos moves e2e4";
    line.resize(std::size_t{1} << 20, ' ');
    CHECK(client.search(line + "\r\ngo depth 1").best_move() != "0000");
    const Transcript refused = client.search(line + " e7e5\ngo depth 1");
    CHECK(refused.notes("longer than 1 MiB"));
    CHECK(refused.best_move() == "0000");
}

TEST_CASE("a position that cannot be played gets a reason and no move, and the next one works") {
    Client client;
    for (const auto& [position, reason] :
         {std::pair{"fen 8/8/8/8/8/8/8/4K3 w", "king"},
          std::pair{"fen 4k3/8/8/8/8/8/8/K3R3 w", "could capture the king"},
          std::pair{"startpos moves e2e4 e2e4", "move 2 of the list, 'e2e4', is illegal"},
          std::pair{"fen rnbqkbnr w", "8 ranks"}, std::pair{"fen", "empty"},
          std::pair{"", "needs 'startpos' or 'fen'"}}) {
        const std::string command = fmt::format("position {}", position);
        CAPTURE(command);
        CHECK(client.ask(command).notes(reason));
        const Transcript output = client.search("go depth 1");
        CHECK(output.notes(reason));
        CHECK(output.lines.back() == "bestmove 0000");
        CHECK(client.ask("go perft 1").notes(reason));
        check_search_output(Game{}, client.search("position startpos\ngo depth 1"));
    }
    client.ask("position fen\ngo infinite");
    CHECK(client.until_quiet().count("bestmove") == 0);
    CHECK(client.search("stop").best_move() == "0000");
}

TEST_CASE("composed positions with many men and moves are searched") {
    Client client;
    for (const auto* fen :
         {"3Q3Q/Q4Q2/2Q4Q/4Q3/1Q4Q1/3Q4/pp3Q2/knQ1K2Q w", "qqqqkqqq/qqqqqqqq/8/8/8/8/QQQQQQQQ/QQQQKQQQ w",
          "nnnnknnn/nnnnnnnn/8/8/8/8/BBBBBBBB/BBBBKBBB b"}) {
        const Game game{notation::parse_fen(fen)};
        check_search_output(game, client.search(game, "go nodes 2000"));
    }
}

TEST_CASE("go perft prints each move's count and the total") {
    Client client;
    client.send("position startpos moves e2e4\ngo perft 3");
    const Transcript output = client.until("Nodes searched");
    CHECK(output.lines.size() == 21);
    CHECK(output.last("e7e5") == "e7e5: 835");
    CHECK(output.lines.back() == "Nodes searched: 13160");
    client.send("go perft 0");
    CHECK(client.until("Nodes searched").lines == std::vector<std::string>{"Nodes searched: 1"});
    CHECK(client.ask("go perft").notes("needs a whole number"));
}

TEST_CASE("mate beats the fifty-move rule") {
    Client client;
    const Game game{notation::parse_fen("6k1/5ppp/8/8/8/8/8/R3K3 w - - 99 80")};
    const Transcript output = client.search(game, "go depth 4");
    CHECK(output.best_move() == "a1a8");
    CHECK(field(output.last("info depth"), "mate") == "1");
}

TEST_CASE("a position seen once before the root is no draw when it recurs, and one seen twice is") {
    Client client;
    const Position start = notation::parse_fen("6k1/8/8/8/8/2Q5/8/R3K3 w - - 0 1");
    const auto score_of_return = [&](std::string_view moves) {
        const Game game = game_of(moves, start);
        const Transcript output = client.search(game, "go depth 3 searchmoves h7g8");
        check_search_output(game, output);
        return output.last("info depth");
    };
    CHECK(score_of_return("c3d4 g8h7 d4c3").find("score cp 0 ") == std::string::npos);
    CHECK(field(score_of_return("c3d4 g8h7 d4c3 h7g8 c3e5 g8h7 e5c3"), "cp") == "0");
}

TEST_CASE("a root that is drawn by rule gets a real move") {
    Client client;
    for (const Game& game : {game_of(knight_dance(8)), Game{notation::parse_fen("4k3/8/8/8/8/8/8/4K3 w")},
                             Game{notation::parse_fen("4k3/8/8/8/8/8/8/R3K3 w - - 120 90")}}) {
        check_search_output(game, client.search(game, "go depth 3"));
    }
}

}  // namespace ivory::testing
