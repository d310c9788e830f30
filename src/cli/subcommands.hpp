#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include "cli/arguments.hpp"

namespace ivory::cli {

using flags::Flag;

struct Subcommand {
    std::string_view name;
    std::string_view summary;
    std::string_view operands;  ///< As the usage line shows them.
    std::size_t least_operands;
    std::size_t most_operands;
    std::vector<Flag> flags;
    int (*run)(const Arguments&);  ///< Gives the exit status. It may throw Error.
};

/// The first is the default.
std::span<const Subcommand> subcommands();

}  // namespace ivory::cli
