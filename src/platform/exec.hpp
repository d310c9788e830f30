#pragma once

#include <span>
#include <string>
#include <string_view>

// The engine and its window are two programs, and each can replace itself with the other.
// The Windows version has no window, and defines only exec_window.

namespace ivory {

/// Whether the environment names a display, which macOS need not do. It may still fail to open.
bool has_display();

/// Replaces this process with the program `name` from the same folder. Throws Error if that fails.
[[noreturn]] void exec_sibling(std::string_view name, std::span<const std::string> arguments);

/// Replaces this process with the window, passing the options of `engine console`. Returns only if there is
/// no display or no window, and then gives the reason.
std::string exec_window(std::span<const std::string> options);

/// Whether standard input is a pipe, a file or a terminal that may be read. A desktop launcher gives none.
bool has_standard_input();

}  // namespace ivory
