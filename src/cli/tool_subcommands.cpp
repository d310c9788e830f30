#include "cli/tool_subcommands.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>
#include <iostream>
#include <limits>
#include <system_error>
#include <utility>

#include "cli/output_watch.hpp"
#include "formats/text_reader.hpp"
#include "notation/encoding.hpp"
#include "notation/fen.hpp"
#include "notation/words.hpp"
#include "platform/error.hpp"
#include "platform/overwrite.hpp"
#include "platform/paths.hpp"
#include "platform/terminal.hpp"
#include "tools/annotate.hpp"
#include "tools/bench.hpp"
#include "tools/perft.hpp"
#include "tools/test_suite.hpp"
#include "tools/verify_tables.hpp"

namespace ivory::cli {
namespace {

using search::Searcher;

constexpr std::int64_t max_nodes = std::numeric_limits<std::int64_t>::max();

void print_line(std::string_view line) {
    if (!(std::cout << line << '\n' << std::flush)) throw Error("cannot write to standard output");
}

/// What is left out is a warning, unless that is everything.
void open_tablebases(Searcher& searcher, const std::string& folders) try {
    searcher.open_tablebases(folders);
} catch (const Error& fault) {
    if (!searcher.has_tablebases()) throw;
    std::cerr << "engine: " << notation::terminal_safe(fault.what()) << '\n';
}

void set_up_searcher(Searcher& searcher, const Arguments& arguments) {
    if (const auto network = arguments.text("network")) {
        if (network->empty()) throw Error("--network needs a file");
        searcher.load_network(path_named(*network));
    }
    if (const auto threads = arguments.number("threads", 1, Searcher::max_threads))
        searcher.set_threads(*threads);
    if (const auto megabytes = arguments.number<std::int64_t>("hash", 1, Searcher::max_hash_megabytes)) {
        searcher.resize_hash(*megabytes);
    }
    if (const auto folders = arguments.text("syzygy")) open_tablebases(searcher, *folders);
}

/// Output that is appended to the input would spoil it, and be read again without end.
std::filesystem::path input_file(const std::string& name) {
    std::filesystem::path file = path_named(name);
    if (receives_output(file))
        throw Error(formats::display_name(file) + " is both the input and the output; write to another file");
    return file;
}

std::optional<std::filesystem::path> output_file(const Arguments& arguments, const std::string& flag,
                                                 const std::string& kind) {
    const auto name = arguments.text(flag);
    if (!name) return std::nullopt;
    if (name->empty()) throw Error("--" + flag + " needs a file");
    if (receives_output(path_named(*name)))
        throw Error("the " + kind + " would replace the output; give it a name of its own");
    return path_named(*name);
}

/// Decides whether a bad operand is reported as a broken FEN or as a missing file.
bool looks_like_fen(const std::string& text) {
    std::error_code ignored;
    if (std::filesystem::exists(path_named(text), ignored)) return false;
    return text.find('.') == std::string::npos && std::ranges::count(text, '/') >= 5;
}

int check_suite(const Searcher& searcher, const std::string& file, tools::PerftCaps caps) {
    const tools::PerftTally tally = tools::check_perft_suite(searcher, formats::read_epd(input_file(file)),
                                                             caps, print_line, OutputWatch{}.signals());
    if (tally.checked == 0)
        throw Error("nothing was checked: the suite has no count like ';D1 20' within the caps");
    return tally.mismatches == 0 ? 0 : 1;
}

}  // namespace

int run_bench(const Arguments& arguments) {
    const int depth = tools::parse_bench_depth(arguments.operands.empty() ? "" : arguments.operands.front());
    Searcher searcher{arguments.tier};
    set_up_searcher(searcher, arguments);
    tools::bench(searcher, depth, OutputWatch{}.signals(), print_line);
    return 0;
}

int run_perft(const Arguments& arguments) {
    constexpr int default_depth = 5;
    std::optional<int> depth = arguments.number("depth", 1, max_ply);
    std::optional<std::string> subject;
    for (const std::string& operand : arguments.operands) {
        if (notation::parse_integer(operand)) {
            depth = static_cast<int>(notation::number_in_range("the depth", operand, 1, max_ply));
        } else if (std::exchange(subject, operand)) {
            throw Error("perft takes one FEN, in quotes, or one file");
        }
    }
    const Searcher searcher{arguments.tier};
    const bool is_start = !subject || subject == "startpos";
    if (is_start || looks_like_fen(*subject)) {
        tools::divide(searcher, is_start ? Position{} : notation::parse_fen(*subject),
                      depth.value_or(default_depth), print_line, OutputWatch{}.signals());
        return 0;
    }
    const std::uint64_t leaves = arguments.number<std::int64_t>("nodes", 1, max_nodes).value_or(max_nodes);
    return check_suite(searcher, *subject, {depth.value_or(max_ply), leaves});
}

int run_epd(const Arguments& arguments) {
    constexpr search::Milliseconds default_time{100};
    search::Limits limits;
    limits.depth = arguments.number("depth", 1, max_ply);
    limits.nodes = arguments.number<std::int64_t>("nodes", 1, max_nodes);
    if (const auto time = arguments.number("movetime", 1, std::numeric_limits<int>::max())) {
        limits.move_time = search::Milliseconds{*time};
    }
    if (!limits.is_bounded()) limits.move_time = default_time;
    Searcher searcher{arguments.tier};
    set_up_searcher(searcher, arguments);
    int skipped = 0;
    const auto suite =
        formats::read_epd(input_file(arguments.operands.front()), [&skipped](const std::string& fault) {
            std::cerr << fault << "; the line is skipped\n";
            ++skipped;
        });
    tools::run_test_suite(searcher, suite, limits, print_line, OutputWatch{}.signals());
    if (skipped > 0) print_line(fmt::format("Lines that could not be read: {}", skipped));
    return skipped > 0 ? 1 : 0;
}

int run_annotate(const Arguments& arguments) {
    constexpr int seconds_a_day = 86'400;
    tools::AnnotateOptions options;
    options.effort.depth = arguments.number("depth", 1, max_ply);
    options.effort.nodes = arguments.number<std::int64_t>("nodes", 1, max_nodes);
    if (const auto seconds = arguments.number("seconds", 1, seconds_a_day)) {
        options.effort.time_per_game = std::chrono::seconds{*seconds};
    } else if (options.effort.depth || options.effort.nodes) {
        options.effort.time_per_game.reset();
    }
    options.chart = output_file(arguments, "chart", "chart");
    options.page = output_file(arguments, "html", "page");
    if (arguments.has("quiz") && !options.page) throw Error("--quiz needs --html FILE");
    if (arguments.has("quiz")) options.page_kind = review::PageKind::quiz;
    options.force = arguments.has("force");
    if (const auto name = arguments.text("language"))
        options.reading.language = formats::parse_language(*name);
    options.reading.encoding = arguments.text("encoding").value_or("");
    const std::string scale = arguments.text("scale").value_or("human");
    if (scale != "human" && scale != "engine") throw Error("--scale must be human or engine");
    options.scale = scale == "human" ? review::Scale::human : review::Scale::engine;
    options.player = arguments.text("player");
    const auto eco = arguments.text("eco");
    options.openings = eco ? formats::OpeningNames{path_named(*eco)} : formats::OpeningNames::installed();
    options.output_is_terminal = terminal::is_output();
    Searcher searcher{arguments.tier};
    set_up_searcher(searcher, arguments);
    const tools::AnnotateTally tally =
        tools::annotate(searcher, input_file(arguments.operands.front()), options, std::cout, std::cerr,
                        OutputWatch{}.signals());
    return tally.annotated > 0 ? 0 : 1;
}

int run_syzygy(const Arguments& arguments) {
    const std::string folders = fmt::to_string(fmt::join(arguments.operands, {&path_list_separator, 1}));
    return tools::verify_tables(folders, print_line, OutputWatch{}.signals()) ? 0 : 1;
}

}  // namespace ivory::cli
