#include "cli/command_line.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <iostream>
#include <utility>

#include "cli/subcommands.hpp"
#include "cli/uci_subcommand.hpp"
#include "notation/words.hpp"
#include "platform/error.hpp"
#include "platform/standard_streams.hpp"
#include "uci/serve.hpp"

namespace ivory::cli {
namespace {

namespace po = boost::program_options;

constexpr std::array common_flags{
    Flag{"cpu", "TIER", "use baseline, avx2, avx512 or neon instead of the best that this CPU runs"},
    Flag{"seed", "N", "make random choices repeatable; 0, the default, seeds afresh"},
    Flag{"version", "", "print the version and the CPU tier in use"},
    Flag{"help", "", "print this help"},
};

po::options_description describe(const Subcommand& subcommand) {
    constexpr unsigned line_length = 100;
    po::options_description description{"Options", line_length};
    const auto add = [&description](const Flag& flag) {
        const std::string name = flag.name == "help" ? "help,h" : std::string{flag.name};
        const std::string help{flag.help};
        if (flag.value_name.empty()) {
            description.add_options()(name.c_str(), help.c_str());
        } else {
            auto* value = po::value<std::string>()->value_name(std::string{flag.value_name});
            description.add_options()(name.c_str(), value, help.c_str());
        }
    };
    std::ranges::for_each(subcommand.flags, add);
    std::ranges::for_each(common_flags, add);
    return description;
}

bool is_common_flag_with_value(std::string_view word) {
    word.remove_prefix(word.starts_with("--") ? 2 : 1);
    return std::ranges::any_of(
        common_flags, [word](const Flag& flag) { return flag.name == word && !flag.value_name.empty(); });
}

/// The subcommand that the first operand names, which is removed; or the default, if that is a UCI command.
const Subcommand& take_subcommand(std::vector<std::string>& words) {
    std::size_t place = 0;
    while (place < words.size() && words[place].starts_with('-')) {
        place += is_common_flag_with_value(words[place]) ? 2 : 1;
    }
    const Subcommand& fallback = subcommands().front();
    if (place >= words.size()) return fallback;

    const auto named =
        std::ranges::find(subcommands(), notation::lower_case(words[place]), &Subcommand::name);
    const bool is_named = named != subcommands().end();
    // `bench` and `uci` are both kinds of command. A closing `quit` shows which is meant.
    if (starts_uci_command(words[place]) && (!is_named || words.back() == "quit")) return fallback;
    if (!is_named) {
        throw Error(fmt::format("{} is neither a subcommand nor a UCI command; see 'engine --help'",
                                notation::excerpt(words[place])));
    }
    words.erase(words.begin() + static_cast<std::ptrdiff_t>(place));
    return *named;
}

Arguments parse_arguments(const Subcommand& subcommand, const std::vector<std::string>& words) {
    namespace style = po::command_line_style;
    constexpr int exact_names = (style::default_style | style::allow_long_disguise) & ~style::allow_guessing;
    const po::options_description description = describe(subcommand);
    Arguments arguments;
    try {
        const auto parsed = po::command_line_parser(words).options(description).style(exact_names).run();
        for (const po::option& option : parsed.options) {
            const std::string value = option.value.empty() ? "" : option.value.front();
            if (option.string_key.empty()) {
                arguments.operands.push_back(value);
            } else {
                arguments.flags[option.string_key] = value;
            }
        }
    } catch (const po::error& error) {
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
                  << describe(subcommand);
        return;
    }
    std::cout << "Usage: engine [SUBCOMMAND] [OPTIONS]\n"
                 "       engine [OPTIONS] \"UCI COMMAND\"...\n"
                 "Ivory, a chess engine. With no arguments it speaks UCI.\n\n"
                 "Subcommands, each with a --help of its own:\n";
    for (const Subcommand& row : subcommands())
        std::cout << fmt::format("  {:<10}{}\n", row.name, row.summary);
    std::cout << '\n' << describe(subcommand);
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

int obey_command_line(std::vector<std::string> words) {
    if (!words.empty() && words.front() == "help") words.front() = "--help";
    const Subcommand& subcommand = take_subcommand(words);
    const Arguments arguments = parse_arguments(subcommand, words);
    if (arguments.has("help")) {
        print_help(subcommand);
        return 0;
    }
    if (arguments.has("version")) {
        std::cout << fmt::format("{} ({})\n", uci::engine_name(), name_of(arguments.tier));
        return 0;
    }
    check_operands(subcommand, arguments.operands);
    return subcommand.run(arguments);
}

}  // namespace

int run_command_line(std::vector<std::string> words) try {
    ignore_write_signals();
    const int status = obey_command_line(std::move(words));
    // A reader that has left wanted no more, but what a full disk refused is lost.
    if (!std::cout.flush() && !output_is_closed()) throw Error("cannot write to standard output");
    return status;
} catch (const Error& error) {
    if (!output_is_closed()) throw;
    throw Error(fmt::format("{}; standard output is closed", error.what()));
}

}  // namespace ivory::cli
