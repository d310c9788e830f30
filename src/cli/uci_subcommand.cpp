#include "cli/uci_subcommand.hpp"

#include <array>
#include <string>
#include <vector>

#include "tools/bench.hpp"
#include "tools/genfens.hpp"
#include "uci/serve.hpp"

namespace ivory::cli {
namespace {

void bench_over_uci(std::string_view text, search::Searcher& searcher, const search::Signals& signals,
                    const tools::Print& print) {
    tools::bench(searcher, tools::parse_bench_depth(text), signals, print);
}

void genfens_over_uci(std::string_view text, search::Searcher& searcher, const search::Signals& signals,
                      const tools::Print& print) {
    tools::generate_openings(searcher, tools::parse_genfens_options(text), signals, print);
}

constexpr std::array uci_extensions{
    uci::ExtraCommand{"bench", "[DEPTH]: search a fixed set of positions", bench_over_uci},
    uci::ExtraCommand{"genfens", "N [seed S] [book None|FILE] [plies N] [chess960]: print openings",
                      genfens_over_uci},
};

/// An operand that starts no command continues the last, so `engine go depth 9` needs no quotes.
std::vector<std::string> as_lines(const std::vector<std::string>& operands) {
    std::vector<std::string> lines;
    for (const std::string& operand : operands) {
        if (lines.empty() || starts_uci_command(operand)) {
            lines.push_back(operand);
        } else {
            lines.back() += ' ' + operand;
        }
    }
    return lines;
}

}  // namespace

bool starts_uci_command(std::string_view text) { return uci::starts_command(text, uci_extensions); }

int run_uci(const Arguments& arguments) {
    const uci::Service service{arguments.tier, arguments.seed, uci_extensions};
    if (arguments.operands.empty()) {
        uci::serve_standard_input(service);
    } else {
        uci::serve_lines(service, as_lines(arguments.operands));
    }
    return 0;
}

}  // namespace ivory::cli
