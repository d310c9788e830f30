#pragma once

// Text as people really save it. Whatever comes in, the rest of the program sees UTF-8 with `\n`.

#include <string>
#include <string_view>

namespace ivory::notation {

/// Valid UTF-8 is kept. Any other byte is taken as Windows-1252, which includes the letters of Latin-1.
std::string to_utf8(std::string_view bytes);

/// Valid UTF-8 that cannot steer a terminal. Tabs and line breaks become spaces; the other C0 and C1
/// controls, and those that reorder text, become `?`.
std::string terminal_safe(std::string_view text);

/// The same, but it keeps line breaks.
std::string terminal_safe_lines(std::string_view text);

void append_utf8(std::string& text, char32_t code_point);

}  // namespace ivory::notation
