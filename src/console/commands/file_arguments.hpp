#pragma once

// The arguments of the commands that name a file.

#include <string_view>
#include <vector>

#include "console/options.hpp"

namespace ivory::console {

/// Throws Error with the command's usage.
[[noreturn]] void refuse_file_arguments(std::string_view name);

/// Unlike on the command line, a flag may be in any letter case, and a word with one dash is a file.
flags::Parsed read_flags(std::string_view command, std::string_view arguments,
                         const std::vector<flags::Flag>& known);

}  // namespace ivory::console
