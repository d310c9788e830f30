#include "flags/flags.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <sstream>

#include "notation/encoding.hpp"
#include "platform/error.hpp"

namespace ivory::flags {
namespace {

namespace po = boost::program_options;

po::options_description description_of(std::span<const Flag> flags) {
    constexpr unsigned line_length = 100;
    po::options_description description{"Options", line_length};
    for (const Flag& flag : flags) {
        if (flag.value_name.empty()) {
            description.add_options()(flag.name.c_str(), flag.help.c_str());
        } else {
            auto* const value = po::value<std::string>()->value_name(flag.value_name);
            description.add_options()(flag.name.c_str(), value, flag.help.c_str());
        }
    }
    description.add_options()("help,h", "print this help");
    return description;
}

std::vector<po::option> options_in(std::span<const Flag> flags, const std::vector<std::string>& words) try {
    using namespace po::command_line_style;
    const int style = (default_style | allow_long_disguise) & ~allow_guessing;
    return po::command_line_parser(words).options(description_of(flags)).style(style).run().options;
} catch (const po::error& error) {
    throw Error(notation::terminal_safe(error.what()));
}

}  // namespace

Parsed parse(std::span<const Flag> flags, const std::vector<std::string>& words) {
    Parsed parsed;
    for (const po::option& option : options_in(flags, words)) {
        const std::string value = option.value.empty() ? "" : option.value.front();
        if (option.string_key.empty()) {
            parsed.operands.push_back(value);
            continue;
        }
        parsed.flags[option.string_key] = value;
        const auto flag = std::ranges::find(flags, option.string_key, &Flag::name);
        try {
            if (flag != flags.end() && flag->take) flag->take(value);
        } catch (const Error& refusal) {
            throw Error(fmt::format("--{}: {}", flag->name, refusal.what()));
        }
    }
    return parsed;
}

std::string describe(std::span<const Flag> flags) {
    std::ostringstream text;
    text << description_of(flags);
    return text.str();
}

}  // namespace ivory::flags
