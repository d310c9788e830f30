#pragma once

#include <string_view>

#include "cli/arguments.hpp"

namespace ivory::cli {

bool starts_uci_command(std::string_view text);

/// Runs the operands as UCI commands or, if there are none, reads standard input.
int run_uci(const Arguments& arguments);

}  // namespace ivory::cli
