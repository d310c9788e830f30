#include "cli/subcommands.hpp"

#include <limits>

#include "cli/console_subcommand.hpp"
#include "cli/tool_subcommands.hpp"
#include "cli/uci_subcommand.hpp"

namespace ivory::cli {

std::span<const Subcommand> subcommands() {
    constexpr std::size_t any_number = std::numeric_limits<std::size_t>::max();
    const Flag threads{"threads", "N", "search with N threads (default 1)"};
    const Flag hash{"hash", "MB", "the size of the hash table (default 16)"};
    const Flag network{"network", "FILE", "evaluate with this network instead of the built-in one"};

    static const std::vector<Subcommand> table{
        {"uci",
         "Speak UCI on standard input and output (the default)",
         "[COMMAND...]",
         0,
         any_number,
         {},
         run_uci},
        {"console", "Play a game, run a script or debug the engine in the terminal", "[FILE]", 0, 1,
         console_flags(), run_console},
        {"bench",
         "Search a fixed set of positions, and print the nodes and the speed",
         "[DEPTH]",
         0,
         1,
         {threads, hash, network},
         run_bench},
        {"perft",
         "Count the leaves under each move of a position, or check a suite of counts",
         "[\"FEN\" | FILE] [DEPTH]",
         0,
         2,
         {{"depth", "N", "the depth for a position (default 5), or the greatest to check in a suite"},
          {"nodes", "N", "skip a suite's counts above N"}},
         run_perft},
        {"epd",
         "Solve a test suite of best moves, moves to avoid, mates or points",
         "FILE",
         1,
         1,
         {{"movetime", "MS", "the time for each position (100 if no limit is given)"},
          {"depth", "N", "the depth for each position"},
          {"nodes", "N", "the nodes for each position"},
          {"syzygy", "FOLDERS", "use the Syzygy tablebases there"},
          threads,
          hash,
          network},
         run_epd},
        {"annotate",
         "Review games, and write them as PGN with evaluations and better lines",
         "FILE",
         1,
         1,
         {{"seconds", "N", "the time for each game (10 if no limit is given)"},
          {"depth", "N", "the depth for each position"},
          {"nodes", "N", "the nodes for each position"},
          {"chart", "FILE.svg", "also draw each game's course there"},
          {"html", "FILE.html", "also write the games there as a page with diagrams, to read and print"},
          {"quiz", "", "start that page with its diagrams as questions, and put the answers after them"},
          {"force", "", "let the chart or the page replace a file that Ivory did not make"},
          {"language", "NAME", "of the piece letters, such as german (default: whichever fits each game)"},
          {"encoding", "NAME", "of the file, such as windows-1251 (default: Unicode or Windows-1252)"},
          {"scale", "NAME", "judge moves on the human scale (the default) or the engine scale"},
          {"player", "NAME", "review only this player's games, and say what to work on"},
          {"eco", "FILE", "name the openings from this file (default: pgn-extract's)"},
          {"syzygy", "FOLDERS", "judge endings by the Syzygy tablebases there"},
          threads,
          hash,
          network},
         run_annotate},
        {"syzygy",
         "Verify the checksums of the Syzygy tablebases in some folders",
         "FOLDERS...",
         1,
         any_number,
         {},
         run_syzygy},
    };
    return table;
}

}  // namespace ivory::cli
