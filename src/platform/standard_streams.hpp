#pragma once

#include <span>
#include <string_view>

namespace ivory {

/// Makes a Windows console accept UTF-8 and escape codes from std::cout and std::cerr.
void set_up_terminal_output();

/// Ignores SIGPIPE and SIGXFSZ, so that such a write fails instead of killing the process.
void ignore_write_signals();

/// Whether the reader of standard output is known to be gone.
bool output_is_closed();

/// Blocks until standard input has bytes, reads them into `buffer` and returns them. Returns nothing at the
/// end of input and, except on Windows, as soon as output_is_closed().
std::string_view read_standard_input(std::span<char> buffer);

}  // namespace ivory
