#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "search/searcher.hpp"
#include "tools/print.hpp"

namespace ivory::uci {

/// A command that the program adds to the protocol. It is queued and stopped like a search.
struct ExtraCommand {
    using Print = tools::Print;

    std::string_view name;
    std::string_view help;
    /// Takes the text after the name. It may throw Error.
    void (*run)(std::string_view arguments, search::Searcher&, const search::Signals&, const Print&);
};

struct Service {
    Tier tier;
    std::uint64_t seed;
    std::span<const ExtraCommand> extra_commands;
};

/// With the version.
std::string_view engine_name();

/// Whether the first word of `line` is a command.
bool starts_command(std::string_view line, std::span<const ExtraCommand> extra_commands);

/// Obeys standard input until `quit`, its end, or the loss of standard output.
void serve_standard_input(const Service& service);

/// Obeys these lines instead. Among them `quit` is only their end, so it cuts no work short.
void serve_lines(const Service& service, std::span<const std::string> lines);

}  // namespace ivory::uci
