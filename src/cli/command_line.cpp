#include "cli/command_line.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iostream>
#include <utility>

#include "cli/subcommands.hpp"
#include "cli/uci_subcommand.hpp"
#include "cli/version.hpp"
#include "eval/embedded.hpp"
#include "notation/words.hpp"
#include "platform/error.hpp"
#include "platform/overwrite.hpp"
#include "platform/standard_streams.hpp"
#include "uci/serve.hpp"

namespace ivory::cli {
namespace {

std::vector<Flag> with_common_flags(std::vector<Flag> flags) {
    flags.push_back(
        {"cpu", "TIER", "use baseline, avx2, avx512 or neon instead of the best that this CPU runs"});
    flags.push_back({"seed", "N", "make random choices repeatable; 0, the default, seeds afresh"});
    flags.push_back({"version", "", "print the version, the CPU tier in use, the network and the commit"});
    return flags;
}

bool is_common_flag_with_value(std::string_view word) {
    word.remove_prefix(word.starts_with("--") ? 2 : 1);
    return std::ranges::any_of(with_common_flags({}), [word](const Flag& flag) {
        return flag.name == word && !flag.value_name.empty();
    });
}

/// Removes the subcommand's name from `words`. Without one, or if they are UCI commands, it is `uci`.
const Subcommand& take_subcommand(std::vector<std::string>& words) {
    std::size_t place = 0;
    while (place < words.size() && words[place].starts_with('-')) {
        place += is_common_flag_with_value(words[place]) ? 2 : 1;
    }
    const Subcommand& uci = subcommands().front();
    if (place >= words.size()) return uci;

    const auto named =
        std::ranges::find(subcommands(), notation::lower_case(words[place]), &Subcommand::name);
    const bool is_named = named != subcommands().end();
    // `bench` and `uci` are subcommands and UCI commands too. A closing `quit` means the latter.
    if (starts_uci_command(words[place]) && (!is_named || words.back() == "quit")) return uci;
    if (!is_named) {
        throw Error(fmt::format("{} is neither a subcommand nor a UCI command; see 'engine --help'",
                                notation::excerpt(words[place])));
    }
    words.erase(words.begin() + static_cast<std::ptrdiff_t>(place));
    return *named;
}

Arguments parse_arguments(const Subcommand& subcommand, const std::vector<std::string>& words) {
    Arguments arguments;
    try {
        arguments = {flags::parse(with_common_flags(subcommand.flags), words)};
    } catch (const Error& error) {
        throw Error(fmt::format("{}; see 'engine {} --help'", error.what(), subcommand.name));
    }
    const auto tier = arguments.text("cpu");
    arguments.tier = tier ? tier_named(*tier) : best_tier();
    arguments.seed = notation::parse_seed(arguments.text("seed").value_or("0"));
    return arguments;
}

std::string usage_of(const Subcommand& subcommand) {
    return std::string{
        notation::trimmed(fmt::format("engine {} [OPTIONS] {}", subcommand.name, subcommand.operands))};
}

void print_help(const Subcommand& subcommand) {
    if (&subcommand != &subcommands().front()) {
        std::cout << fmt::format("Usage: {}\n{}.\n\n", usage_of(subcommand), subcommand.summary)
                  << flags::describe(with_common_flags(subcommand.flags));
        return;
    }
    std::cout << "Usage: engine [SUBCOMMAND] [OPTIONS]\n"
                 "       engine [OPTIONS] \"UCI COMMAND\"...\n"
                 "Ivory, a chess engine. With no arguments it speaks UCI.\n\n"
                 "Subcommands, each with a --help of its own:\n";
    for (const Subcommand& row : subcommands())
        std::cout << fmt::format("  {:<10}{}\n", row.name, row.summary);
    std::cout << '\n' << flags::describe(with_common_flags(subcommand.flags));
}

void print_version(Tier tier) {
    std::cout << fmt::format("{} ({})\nnetwork {:016x}\n", uci::engine_name(), name_of(tier),
                             eval::embedded_network().checksum());
    if (!source_commit().empty()) std::cout << fmt::format("commit {}\n", source_commit());
}

void check_operands(const Subcommand& subcommand, const std::vector<std::string>& operands) {
    if (operands.size() < subcommand.least_operands) {
        throw Error(fmt::format("an argument is missing; usage: {}", usage_of(subcommand)));
    }
    if (operands.size() > subcommand.most_operands) {
        throw Error(fmt::format("{} is one argument too many; usage: {}",
                                notation::excerpt(operands[subcommand.most_operands]), usage_of(subcommand)));
    }
}

int dispatch(std::vector<std::string> words) {
    if (!words.empty() && words.front() == "help") words.front() = "--help";
    const Subcommand& subcommand = take_subcommand(words);
    const Arguments arguments = parse_arguments(subcommand, words);
    if (arguments.has("help")) {
        print_help(subcommand);
        return 0;
    }
    if (arguments.has("version")) {
        print_version(arguments.tier);
        return 0;
    }
    check_operands(subcommand, arguments.operands);
    if (input_is_output()) throw Error("one file is both the input and the output; write to another file");
    return subcommand.run(arguments);
}

}  // namespace

int run_command_line(std::vector<std::string> words) try {
    ignore_write_signals();
    const int status = dispatch(std::move(words));
    // A closed pipe, as after `head`, is no failure; a full disk is.
    if (!std::cout.flush() && !output_is_closed()) throw Error("cannot write to standard output");
    return status;
} catch (const Error& error) {
    if (!output_is_closed()) throw;
    throw Error(fmt::format("{}; standard output is closed", error.what()));
}

}  // namespace ivory::cli
