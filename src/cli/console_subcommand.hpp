#pragma once

#include <vector>

#include "cli/arguments.hpp"

namespace ivory::cli {

std::vector<flags::Flag> console_flags();
int run_console(const Arguments& arguments);

}  // namespace ivory::cli
