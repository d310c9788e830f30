// The commands that show why the search does what it does.

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <regex>
#include <string>

#include "console/completion.hpp"
#include "console/test_console.hpp"
#include "support/files.hpp"
#include "support/networks.hpp"

namespace ivory::testing {
namespace {

/// What the lines print, which must include no error.
std::string answer_to(std::string_view lines) {
    const Printed printed = TestConsole{}.type(lines);
    CHECK(printed.errors == "");
    return printed.out;
}

std::string refusal_of(std::string_view lines) { return TestConsole{}.type(lines).errors; }

TEST_CASE("position takes UCI's line, from a log too") {
    const std::string fen = "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2\n";
    for (const std::string prefix :
         {"", "2026-01-02T03:04:05.678Z >> ", "1234 >Ivory(0): ", "[Engine] [12:00:01.5] <  7> Ivory <--- "})
        CHECK(answer_to(prefix + "position startpos moves e2e4 e7e5;fen") == fen);
    CHECK(answer_to("position fen 7k/8/8/8/8/8/8/R3K3 w Q moves e1c1;fen") ==
          "7k/8/8/8/8/8/8/2KR4 b - - 1 1\n");

    TestConsole user;
    user.type("position startpos moves e2e4 e7e5");
    CHECK(
        has(user.type("position startpos moves e2e4 e2e4").errors, "move 2 of the list, 'e2e4', is illegal"));
    CHECK(has(user.type("position e2e4").errors, "needs 'startpos' or 'fen'"));
    CHECK(user.fen() == fen);
}

TEST_CASE("the moves of position count for repetitions") {
    const std::string start = "position fen 7k/R7/8/8/8/8/8/1R2K3 b moves h8g8 a7a2 g8h8";
    CHECK(answer_to(start + ";solve 2").ends_with("2 keys.\n"));
    CHECK(answer_to(start + " a2a7 h8g8 a7a2 g8h8;solve 2").ends_with("1 key.\n"));
}

TEST_CASE("solve gives the keys with their lines, or says that there is none") {
    const std::string morphy = "position fen kbK5/pp6/1P6/8/8/8/8/R7 w";
    const std::string solution = answer_to(morphy + ";solve 2");
    CHECK(solution.starts_with("Mate in 2: 1. Ra6 "));
    CHECK(solution.ends_with("#\n1 key.\n"));
    CHECK(answer_to(morphy + ";solve 1") == "No mate in 1.\n");
    CHECK(answer_to(morphy + " moves a1a6;solve 2").starts_with("No mate in 2.\nBlack is mated in 1: 1... "));
    CHECK(answer_to("fen k7/8/1Q6/8/8/8/8/K7 b;solve 3") == "No mate in 3.\n");
    CHECK(has(refusal_of("solve 0"), "the number of moves"));
}

TEST_CASE("why sets a move beside the best, with its refutation") {
    const std::string blunder = answer_to("position startpos moves e2e4 e7e5 f1c4 b8c6 d1h5;why Nf6 depth 4");
    CHECK(has(blunder, "\nNf6         #1"));
    CHECK(has(blunder, "Nf6 is worse than "));
    CHECK(blunder.ends_with(", because of 4. Qxf7#\n"));
    CHECK(answer_to("position startpos moves f2f3 e7e5 g2g4;why d8 h4 nodes 500")
              .ends_with("2... Qh4#\nQh4# is the best move.\n"));
    CHECK(refusal_of("why e5") != "");
}

TEST_CASE("why compares at equal depths under any limit, and its verdict follows the scores") {
    TestConsole user;
    user.type("fen 8/7p/5k2/5p2/p1p2P2/Pr1pPK2/1P1R3P/8 b");
    const std::regex answer{R"(\S+ +(\S+) +depth (\d+) .*\nRb5 +(\S+) +depth (\d+) .*\nRb5 is (.*)\n)"};
    int compared = 0;
    for (const int nodes : {1, 30, 100, 300, 1000, 3000, 10'000}) {
        const std::string out = user.type(fmt::format("why Rb5 nodes {}", nodes)).out;
        std::smatch parts;
        if (out.ends_with("is the best move.\n")) continue;
        REQUIRE_MESSAGE(std::regex_match(out, parts, answer), out);
        CHECK(parts.str(2) == parts.str(4));
        // The scores are White's, and the move is Black's.
        const double gain = std::stod(parts[1]) - std::stod(parts[3]);
        CHECK(has(parts.str(5), gain > 0 ? "better than" : gain < 0 ? "worse than" : "as good as"));
        ++compared;
    }
    CHECK(compared > 0);
}

TEST_CASE("with nodes or depth, neither earlier searches nor threads change an answer") {
    const auto without_times = [](const std::string& text) {
        return std::regex_replace(text, std::regex{R"( *\d+ ms)"}, "");
    };
    const std::string game = "game human human;e4;e5;Qh5;Nf6";
    TestConsole used;
    used.type(game + ";set threads 2;analyse 5");
    TestConsole fresh;
    fresh.type(game);
    for (const char* line : {"analyse nodes 3000", "analyse depth 6", "go depth 6", "why a3 depth 6",
                             "hint nodes 900", "review depth 5"}) {
        CAPTURE(std::string{line});
        const Printed first = fresh.type(line);
        CHECK(first.errors == "");
        CHECK(without_times(used.type(line).out) == without_times(first.out));
    }
    CHECK(has(refusal_of("analyse nodes"), "the usage is"));
    CHECK(has(refusal_of("hint depth 0"), "the depth"));
    CHECK(has(refusal_of("why depth 3"), "the usage is"));
}

TEST_CASE("go takes UCI's line, from a log too") {
    const std::string position = "position fen 6k1/5ppp/8/8/8/8/8/R3K3 w;";
    for (const std::string prefix :
         {"", "2026-01-02T03:04:05.678Z >> ", "1234 >Ivory(0): ", "[Engine] [12:00:01.5] <  7> Ivory <--- "})
        CHECK(has(answer_to(position + prefix + "go ponder wtime 90000 btime 90000 winc 0 binc 0 depth 3"),
                  "Best move: Ra8#"));
    CHECK(has(answer_to(position + "go depth 2 searchmoves a1a2"), "Best move: Ra2"));
    CHECK(has(answer_to("time 5;go infinite"), "Best move: "));
    CHECK(answer_to("go perft 2").ends_with("Total: 400\n"));
    CHECK(has(refusal_of("go"), "'move' lets the computer move"));
    CHECK(has(refusal_of("go depth x"), "'depth' needs a whole number"));
}

TEST_CASE("stats counts the rules, and rule turns them off for stats, trace and why alone") {
    TestConsole user;
    const std::string usual = user.type("stats 7").out;
    for (const char* part :
         {"\nnull move pruning ", "\nBranching factor: ", "\nFirst-move cutoffs: ", "\nTT hit rate: "})
        CHECK(has(usual, part));
    const auto nodes_in = [](const std::string& text) {
        return text.substr(text.find("Nodes to depth 7: "), 24);
    };
    const std::string hint = user.type("hint depth 7").out;

    CHECK(user.type("rule off Late  Move Reduction").errors == "");
    const std::string without = user.type("stats 7").out;
    CHECK(std::regex_search(without, std::regex{"late move reduction +off\n"}));
    CHECK(nodes_in(without) != nodes_in(usual));
    CHECK(std::regex_search(user.type("rule").out, std::regex{"late move reduction +off\n"}));
    const std::string trace = user.type("trace 6 h4").out;
    CHECK(trace.starts_with("Without late move reduction.\n"));
    CHECK_FALSE(has(trace, ": late move reduction"));
    CHECK(user.type("why h4 depth 3").out.starts_with("Without late move reduction.\n"));
    CHECK(user.type("hint depth 7").out == hint);

    CHECK(user.type("rule on all;stats 7").out == usual);
    CHECK(has(refusal_of("rule off luck"), "there is no rule 'luck'"));
    CHECK(has(refusal_of("rule off checkmate"), "cannot do without"));
    CHECK(has(refusal_of("rule ProbCut"), "the usage is"));
}

TEST_CASE("eval says so when the game has ended") {
    CHECK(answer_to("position startpos moves f2f3 e7e5 g2g4 d8h4;eval") ==
          "Evaluation: White is in checkmate\n");
    CHECK(answer_to("fen k7/8/1Q6/8/8/8/8/K7 b;eval") == "Evaluation: Black is in stalemate\n");
}

TEST_CASE("trace shows each node of the line, and names the rule that ends it") {
    // The depths follow the evaluation, so the network is one that never changes.
    const ScratchFolder folder;
    write_file(folder / "small.nnue", lively_network_file(ladder.front()));
    const std::string mate =
        answer_to(fmt::format("set network \"{}\";position startpos moves f2f3 e7e5;trace 2 2. g4 Qh4#",
                              (folder / "small.nnue").string()));
    CHECK(has(mate, "\nRoot: depth 2, window -inf to +inf, static "));
    CHECK(has(mate, "\n  2. g4: depth 3, null window at "));
    CHECK(has(answer_to("fen 7k/8/6K1/8/8/8/8/R7 w;trace 1 Ra8"),
              "static none (in check), table: none\n    cut with #"));
    CHECK(has(answer_to("fen 7k/8/8/8/8/8/R7/1R2K3 w - - 99 80;trace 3 Ra3 Kg8"),
              "cut with +0.00: fifty-move rule\n"));
    CHECK(answer_to("trace 1 e4 e5 Nf3").find("This iteration never played 1... e5.") != std::string::npos);
    CHECK(answer_to("fen k7/8/1Q6/8/8/8/8/K7 b;trace 3") == "No legal moves.\n");
    CHECK(has(refusal_of("trace 3 e4 e4"), "move 2 of the line, 'e4': "));
    CHECK(has(refusal_of("trace e4"), "the depth"));
}

TEST_CASE("probe shows what the search stored, or says that there is nothing") {
    CHECK(answer_to("probe") == "Table entry: none\nTablebase: none; 'set tablebases FOLDER' opens some\n");
    TestConsole user;
    user.type("fen 7k/8/8/8/8/8/R7/1R2K3 w;trace 6");
    CHECK(has(user.type("probe").out, "\n  after R"));
    const std::string entry = user.type("position fen 7k/8/8/8/8/8/R7/1R2K3 w moves a2a7;probe").out;
    CHECK(entry.starts_with("Table entry: #1 "));
}

TEST_CASE("probe gives the tablebase's verdict on each move") {
    const auto folder = shared_data("syzygy");
    if (!folder) return;
    TestConsole user;
    if (has(user.type(fmt::format("set tablebases \"{}\"", folder->string())).errors,
            "this build has no tablebases"))
        return report_skipped("probe with tablebases");
    const std::string verdicts = user.type("fen 7k/8/6K1/8/8/8/8/R7 w;probe").out;
    CHECK(has(verdicts, "Tablebase: win for White\n  Ra8#    win\n"));
    CHECK(has(verdicts, "win, then DTZ "));
    CHECK(has(user.type("fen 7k/8/8/8/8/8/8/K5R1 w;probe").out, "  Rg8+    draw\n"));
    CHECK(has(user.type("position startpos;probe").out, "Tablebase: none"));
    CHECK(user.type("set tablebases none").out == "tablebases  none\n");
}

TEST_CASE("set names a damaged table, and uses the rest") {
    const auto source = shared_data("syzygy");
    if (!source) return;
    const ScratchFolder folder;
    for (const char* name : {"KRvK.rtbw", "KRvK.rtbz"})
        std::filesystem::copy_file(*source / name, folder / name);
    write_file(folder / "KQvK.rtbw", std::string(272, '\0'));
    TestConsole user;
    const std::string errors = user.type(fmt::format("set tablebases \"{}\"", (folder / "").string())).errors;
    if (has(errors, "this build has no tablebases")) return report_skipped("set with a damaged table");
    CHECK(has(errors, "KQvK.rtbw"));
    CHECK(has(user.type("fen 7k/8/6K1/8/8/8/8/R7 w;probe").out, "Tablebase: win for White"));
}

TEST_CASE("set lists and changes the options, and a bad value changes nothing") {
    TestConsole user;
    const std::string defaults = user.type("set").out;
    CHECK(defaults ==
          "threads     1\nhash        16 MB\nlines       1\ntablebases  none\nnetwork     built-in\nbook     "
          "   none\nname        none\nrating      none\n");
    for (const char* line : {"set threads 0", "set hash lots", "set network missing.nnue",
                             "set tablebases missing", "set book missing.bin", "set colour red"})
        CHECK(user.type(line).errors != "");
    CHECK(user.type("set").out == defaults);

    CHECK(user.type("set Threads 2;set hash 4;set MultiPV 3;set lines").out ==
          "threads     2\nhash        4 MB\nlines       3\nlines       3\n");
    const session::EngineSettings& settings = user.session.settings();
    CHECK((settings.threads == 2 && settings.hash_megabytes == 4 && settings.lines == 3));
}

/// Ivory itself behind a `sed` script that falsifies its answers, one line at a time.
std::string compare_with(std::string_view sed_script, std::string_view commands) {
    const ScratchFolder folder;
    write_file(folder / "other",
               fmt::format("'{}' | while read -r line; do echo \"$line\" | sed '{}'; done\n", IVORY_ENGINE,
                           sed_script));
    return answer_to(fmt::format("{} sh \"{}\"", commands, (folder / "other").string()));
}

TEST_CASE("perft compares with another engine, and descends to the first difference") {
    const std::string rename = "s/^id name .*/id name Other/;";
    CHECK(compare_with(rename, "perft 3") == "They agree: Ivory and Other both count 8902 at depth 3.\n");
    CHECK(has(compare_with(rename, "fen 1r2k2r/8/8/8/8/8/8/1R2K2R w HBhb;perft 2"), "They agree"));
    CHECK(compare_with(rename + "s/^e2e4: 20$/e2e4: 19/;/^h7h5: 1$/d", "perft 2") ==
          "e2e4: Ivory counts 20 and Other counts 19 at depth 2.\n"
          "They differ in rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1, after e2e4\n"
          "Ivory has the move h7h5, and Other does not.\n");
    CHECK(compare_with(rename + "s/^Nodes.*/e2e5: 1\\nNodes: 21/", "perft 1")
              .ends_with("Other has the move e2e5, and Ivory does not.\n"));
    CHECK(has(compare_with(rename + "s/^e2e4: 20$/e2e4: 19/", "perft 2"), "contradicts its own"));
}

TEST_CASE("perft says what is wrong with a program that is no such engine") {
    CHECK(has(refusal_of("perft 1 ./no-such-program"), "cannot start ./no-such-program"));
    CHECK(has(refusal_of("perft 1 true"), "true ended before it answered 'uci'"));
    const ScratchFolder folder;
    write_file(folder / "other", "echo uciok; echo bestmove e2e4; cat > /dev/null\n");
    CHECK(has(refusal_of(fmt::format("perft 1 sh \"{}\"", (folder / "other").string())),
              "does not know 'go perft'"));
}

TEST_CASE("completion follows the debugger's arguments") {
    const TestConsole user;
    const auto completed = [&](std::string_view line) {
        return complete(line, user.console.completion_state()).replacement;
    };
    CHECK(completed("position s") == "startpos ");
    CHECK(completed("position startpos m") == "moves ");
    CHECK(completed("set ta") == "tablebases ");
    CHECK(completed("why Nf") == "Nf3 ");
    CHECK(completed("rule off nu") == "null ");
    CHECK(completed("rule off null move p") == "pruning ");
    CHECK(completed("analyse n") == "nodes ");
    CHECK(completed("trace 5 e4 Nf") == "Nf6 ");
    CHECK(completed("trace Nf") == "Nf");
}

}  // namespace
}  // namespace ivory::testing
