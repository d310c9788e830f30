#include <doctest/doctest.h>
#include <fmt/format.h>

#include <chrono>
#include <string>
#include <vector>

#include "eval/embedded.hpp"
#include "notation/words.hpp"
#include "platform/child_process.hpp"
#include "platform/tier.hpp"
#include "support/files.hpp"
#include "support/networks.hpp"
#include "tablebase/syzygy.hpp"

namespace ivory::testing {
namespace {

struct Run {
    int status = 0;
    std::string text;  ///< Standard output and standard error.
    std::vector<std::string> lines;

    bool says(std::string_view part) const { return text.find(part) != std::string::npos; }
};

/// The script finds the engine in $0, and the arguments from $1.
Run run_shell(const std::string& script, std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {"sh", "-c", "exec 2>&1; " + script, IVORY_ENGINE});
    ChildProcess process{arguments};
    Run run;
    while (const auto line = process.read_line(std::chrono::seconds{60})) {
        run.lines.push_back(*line);
        run.text += *line + '\n';
    }
    REQUIRE(process.output_has_ended());
    run.status = process.wait();
    return run;
}

Run run_engine(const std::vector<std::string>& arguments) {
    return run_shell(R"(exec "$0" "$@")", arguments);
}

void check_refused(const std::vector<std::string>& arguments, std::string_view reason) {
    const Run run = run_engine(arguments);
    INFO(run.text);
    CHECK(run.status == 2);
    CHECK(run.says(reason));
}

}  // namespace

TEST_CASE("--help lists the subcommands, and each has its own") {
    const Run help = run_engine({"--help"});
    CHECK(help.status == 0);
    for (const std::string name : {"bench", "perft", "epd"}) {
        CHECK(help.says("\n  " + name + ' '));
        CHECK(run_engine({name, "--help"}).says("Usage: engine " + name));
    }
}

TEST_CASE("--version names the tier in use, and --cpu chooses it") {
    CHECK(run_engine({"--version"}).says(fmt::format("({})", name_of(best_tier()))));
    for (const Tier tier : all_tiers) {
        const std::string name{name_of(tier)};
        CHECK(run_engine({"--cpu", name, "--version"})
                  .says(cpu_runs(tier) ? '(' + name + ')' : "this CPU lacks"));
    }
    CHECK(run_engine({"--cpu", "baseline", "perft", "2"}).lines.back() == "Nodes searched: 400");
    CHECK(run_engine({"perft", "--cpu=baseline", "--version"}).says("(baseline)"));
}

TEST_CASE("--version gives the network's checksum") {
    CHECK(run_engine({"--version"}).lines.at(1) ==
          fmt::format("network {:016x}", eval::embedded_network().checksum()));
}

TEST_CASE("--network gives each tool another network, and a bad one is an error") {
    const ScratchFolder folder;
    const std::string network = (folder / "net").string();
    write_file(network, lively_network_file(ladder.front()));
    const auto first_line = [](const Run& run) { return run.lines.at(0); };
    CHECK(first_line(run_engine({"bench", "2", "--network", network})) !=
          first_line(run_engine({"bench", "2"})));
    for (const std::string tool : {"bench", "epd", "annotate"})
        check_refused({tool, "1", "--network", network + "x"}, "cannot use the network");
}

TEST_CASE("a mistake on the command line is named") {
    check_refused({"benhc"}, "'benhc' is neither a subcommand nor a UCI command");
    check_refused({"--fast"}, "--fast");
    check_refused({"--cpu"}, "--cpu");
    check_refused({"bench", "--cpu", "z80"}, "no CPU tier 'z80'");
    check_refused({"--seed", "x"}, "a seed is a whole number");
    check_refused({"bench", "deep"}, "'deep'");
    check_refused({"bench", "1", "2"}, "'2' is one argument too many");
    check_refused({"epd"}, "an argument is missing");
    check_refused({"epd", "missing.epd"}, "missing.epd");
    check_refused({"perft", "missing.epd"}, "missing.epd");
    check_refused({"perft", "8/8/8/8/8/8/8/K7 w"}, "king");
    check_refused({"perft", "--depth", "0"}, "--depth needs a whole number from 1");
}

TEST_CASE("arguments may be UCI commands, and quit cuts none of them short") {
    const Run openings = run_engine({"genfens 3 seed 18446744073709551615 book None", "quit"});
    CHECK(openings.status == 0);
    REQUIRE(openings.lines.size() == 3);
    for (const std::string& line : openings.lines) {
        CHECK(line.starts_with("info string genfens "));
        CHECK(notation::split_words(line).size() == 9);
    }
    CHECK(run_engine({"position", "startpos", "moves", "e2e4", "go", "perft", "2"}).lines.back() ==
          "Nodes searched: 600");
}

TEST_CASE("bench ends with its nodes and its speed, however it is asked for") {
    const Run direct = run_engine({"bench", "2"});
    const auto words = notation::split_words(direct.lines.back());
    REQUIRE(words.size() == 4);
    CHECK(notation::parse_integer(words[0]) > 0);
    CHECK(words[1] == "nodes");
    CHECK(notation::parse_integer(words[2]) > 0);
    CHECK(words[3] == "nps");
    CHECK(run_engine({"bench", "2", "quit"}).lines.back().starts_with(fmt::format("{} nodes ", words[0])));
}

TEST_CASE("perft's status tells whether a suite passed") {
    const ScratchFolder folder;
    const std::string file = (folder / "suite.epd").string();
    write_file(file, "4k3/8/8/8/8/8/8/4K3 w - - ;D1 5 ;D2 26\n");
    const Run failed = run_engine({"perft", file});
    CHECK(failed.status == 1);
    CHECK(failed.says("line 1: MISMATCH at depth 2: counted 25, expected 26"));
    CHECK(run_engine({"perft", file, "--depth", "1"}).status == 0);
    check_refused({"perft", file, "--nodes", "1"}, "nothing was checked");
    CHECK(run_engine({"perft", "4k3/8/8/8/8/8/8/4K3 w", "2"}).lines.back() == "Nodes searched: 25");
}

TEST_CASE("an output that is the input is refused, under any name") {
    const ScratchFolder folder;
    write_file(folder / "a", "1. e4 *\n");
    std::filesystem::create_hard_link(folder / "a", folder / "b");
    for (const std::string command : {"annotate --depth 1 a", "annotate --depth 1 /dev/stdin <a", "epd a",
                                      "perft a", "console <a", "<a"}) {
        const Run run = run_shell(R"(cd "$1"; "$0" )" + command + " >>b", {folder.path().string()});
        CHECK_MESSAGE(run.says("is both the input and the output"), command);
        CHECK(run.status == 2);
    }
    CHECK(read_file(folder / "a") == "1. e4 *\n");
    CHECK(run_shell(R"(cd "$1"; "$0" annotate a --chart c >c)", {folder.path().string()})
              .says("the chart would replace the output"));
}

TEST_CASE("annotate reads a pipe, in the language and the encoding that it is told") {
    const Run run =
        run_shell(R"(printf '[White "\310\342\340\355"] 1. Pf3' | "$0" annotate /dev/stdin --depth 1 "$@")",
                  {"--encoding", "windows-1251", "--language", "english"});
    CHECK(run.says("[White \"Иван\"]"));
    CHECK(run.says("1. f3"));
    check_refused({"annotate", "a.pgn", "--language", "elvish"}, "there is no language 'elvish'");
}

TEST_CASE("annotate judges an ending by the tablebases" * doctest::skip(!tablebase::Syzygy::is_supported())) {
    const ScratchFolder folder;
    const std::string game = (folder / "game.pgn").string();
    write_file(game, "[FEN \"8/2K4R/6n1/8/8/8/k7/8 w - - 0 1\"]\n\n1. Rh1 *\n");
    check_refused({"annotate", game, "--syzygy", (folder / "absent").string()},
                  "cannot read the tablebase folder");
    if (const auto tables = shared_data("syzygy"))
        CHECK(run_engine({"annotate", game, "--depth", "2", "--syzygy", tables->string()}).says("1. Rh1 $4"));
}

TEST_CASE("epd uses the tablebases" * doctest::skip(!tablebase::Syzygy::is_supported())) {
    const ScratchFolder folder;
    const std::string suite = (folder / "suite.epd").string();
    write_file(suite, "8/8/1R3K2/8/8/8/7n/k7 w - - bm Kf5 Ke5;\n");
    check_refused({"epd", suite, "--syzygy", (folder / "absent").string()},
                  "cannot read the tablebase folder");
    if (const auto tables = shared_data("syzygy"))
        CHECK(
            run_engine({"epd", suite, "--nodes", "1", "--syzygy", tables->string()}).says("Solved: 1 of 1"));
}

TEST_CASE("syzygy verifies each table, and fails if one is damaged") {
    const ScratchFolder folder;
    check_refused({"syzygy", folder.path().string()}, "there are no tablebase files in");
    const auto tables = shared_data("syzygy");
    if (!tables) return;
    const Run sound = run_engine({"syzygy", tables->string()});
    CHECK(sound.status == 0);
    CHECK(sound.says("100%  " + (*tables / "KBNvK.rtbz").string() + " is sound\n70 of 70 tables are sound"));

    std::string bytes = read_file(*tables / "KBNvK.rtbw");
    bytes[5000] ^= 4;
    write_file(folder / "KBNvK.rtbw", bytes);
    const Run damaged = run_engine({"syzygy", tables->string(), folder.path().string()});
    CHECK(damaged.status == 1);
    CHECK(damaged.says("70 of 71 tables are sound"));
    CHECK(damaged.lines.back() ==
          "Fault: " + (folder / "KBNvK.rtbw").string() + " does not match its checksum");
}

TEST_CASE("epd shows each answer and a summary") {
    const ScratchFolder folder;
    write_file(folder / "suite.epd",
               "6k1/5ppp/8/8/8/8/8/R3K3 w - - bm Ra8#; id \"first\";\n"
               "6k1/5ppp/8/8/8/8/8/R3K3 w - - bm Ra7; id \"\x1B[2Jsecond\";\n");
    const Run run = run_engine({"epd", (folder / "suite.epd").string(), "--depth", "3"});
    CHECK(run.says("1/2 ok   Ra8#"));
    CHECK(run.says("?[2Jsecond, wanted Ra7"));
    CHECK(run.lines.back() == "Solved: 1 of 2 (50.0%)");
}

}  // namespace ivory::testing
