#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "notation/numbers.hpp"

namespace ivory::notation {

/// Without the white space and any byte-order mark around it.
std::string_view trimmed(std::string_view text);

/// The runs of characters between white space. They point into `text`.
std::vector<std::string_view> split_words(std::string_view text);

/// The pieces between separators, without the empty ones.
std::vector<std::string_view> split_at(std::string_view text, char separator);

/// Like split_words, but a word that starts with a quote, single or double, runs to the next such quote.
/// Throws Error if there is none.
std::vector<std::string> split_quoted(std::string_view text);

std::string lower_case(std::string_view text);
bool equal_ignoring_case(std::string_view one, std::string_view other);

/// Someone's text made safe for a message: in quotes, cut if long, with `?` for each control character.
std::string excerpt(std::string_view text);

}  // namespace ivory::notation
