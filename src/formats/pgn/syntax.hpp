#pragma once

// What the PGN splitter, parser and writer must agree on.

#include <algorithm>
#include <cstddef>
#include <string_view>

#include "notation/words.hpp"

namespace ivory::formats::pgn {

/// In one game, with its variations. A ply takes a few bytes of text but hundreds in a session, so the limit
/// on a game's size does not bound its memory. The rules allow no game of more than 18,000 plies.
inline constexpr std::size_t most_plies = 200'000;

inline constexpr std::string_view digits = "0123456789";
inline constexpr std::string_view word_ends = " \t\n\v\f\x1A{}()[;$*,";

constexpr bool is_tag_name_letter(char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
           (letter >= '0' && letter <= '9') ||
           std::string_view{"_+#=:-"}.find(letter) != std::string_view::npos;
}

/// How many bytes of white space, or of what passes for it, make the first character: a no-break space from
/// a web page, the byte-order mark of a file that was joined on, or the padding of DOS.
constexpr std::size_t blank_length(std::string_view text) {
    if (text.empty()) return 0;
    switch (text.front()) {
        case ' ':
        case '\n':
        case '\t':
        case '\v':
        case '\f':
        case '\0':
        case '\x1A': return 1;
        case '\xC2': return text.starts_with("\xC2\xA0") ? 2 : 0;
        case '\xEF': return text.starts_with("\xEF\xBB\xBF") ? 3 : 0;
        default: return 0;
    }
}

constexpr std::string_view without_leading(std::string_view text, std::string_view letters) {
    return text.substr(std::min(text.find_first_not_of(letters), text.size()));
}

constexpr std::string_view first_word(std::string_view text) {
    return text.substr(0, text.find_first_of(word_ends));
}

constexpr std::string_view leading_tag_name(std::string_view text) {
    return {text.begin(), std::ranges::find_if_not(text, is_tag_name_letter)};
}

/// The name, if the text starts as a tag does (`[Name "`); otherwise empty.
constexpr std::string_view name_of_tag(std::string_view text) {
    if (!text.starts_with('[')) return {};
    text = without_leading(text.substr(1), " \t");
    const std::string_view name = leading_tag_name(text);
    return without_leading(text.substr(name.size()), " \t").starts_with('"') ? name : std::string_view{};
}

/// After a blank line it starts a game, even inside braces.
inline bool starts_event_tag(std::string_view text) {
    return notation::equal_ignoring_case(name_of_tag(text), "Event");
}

constexpr bool starts_with_escape(std::string_view text) {
    return text.starts_with("\\\"") || text.starts_with("\\\\");
}

/// Many programs leave the quotes inside a value unescaped, so only one before a bracket ends it.
constexpr bool closes_tag_value(std::string_view text) {
    return text.starts_with('"') && without_leading(text.substr(1), " \t").starts_with(']');
}

}  // namespace ivory::formats::pgn
