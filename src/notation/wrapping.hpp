#pragma once

// Breaking text into lines, but never between a move and its number.

#include <string>
#include <string_view>
#include <vector>

namespace ivory::notation {

/// The words of a text. A move and its number count as one, with `space` between them.
std::vector<std::string> unbreakable_words(std::string_view text, std::string_view space = " ");

/// How many characters valid UTF-8 has.
int count_characters(std::string_view text);

/// One line as lines of fewer than `columns`, each with the first one's indent. A line that fits stays as it
/// is.
std::vector<std::string> wrapped_lines(std::string_view line, int columns,
                                       int (*width_of)(std::string_view) = count_characters);

}  // namespace ivory::notation
