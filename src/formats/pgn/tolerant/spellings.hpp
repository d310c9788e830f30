#pragma once

// The ways in which people write the parts of a game. Each function looks at the start of UTF-8 text.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "formats/outcome.hpp"
#include "notation/typography.hpp"

namespace ivory::formats::pgn {

/// The bytes of the first character if it is white space, invisible or the Ctrl-Z of DOS; otherwise 0.
inline std::size_t blank_length(std::string_view text) {
    if (text.empty()) return 0;
    const auto [letter, length] = notation::plain_character(text);
    const bool is_blank = letter == ' ' || (letter >= '\t' && letter <= '\r') || letter == '\x1A' ||
                          letter == notation::PlainCharacter::invisible;
    return is_blank ? length : 0;
}

std::string_view after_blanks(std::string_view text);
inline std::string_view first_line(std::string_view text) { return text.substr(0, text.find('\n')); }

/// Up to a visible space or PGN's punctuation, and at most 80 bytes.
std::string_view first_word(std::string_view text);

/// Removes `pattern`, which is in lower case, if the text starts with it in any case and typography. A space
/// in the pattern matches any blanks, or none.
bool take(std::string_view& text, std::string_view pattern);

struct ResultMark {
    Result result;
    std::size_t length;
};

/// `*`, `1-0`, `1 – 0`, `1:0`, `½`, `White resigns` and the like.
std::optional<ResultMark> result_at(std::string_view text);

struct MoveNumber {
    int number;
    std::size_t length;
    std::uint8_t dots;   ///< Up to three.
    bool is_punctuated;  ///< `12.` or `12)`, not a bare `12`.
};

std::optional<MoveNumber> move_number_at(std::string_view text);
/// After the blanks and any move number that start the text.
std::string_view after_move_number(std::string_view text);

/// The name, if the text starts as a tag does (`[Name "`); otherwise empty.
std::string_view tag_name_at(std::string_view text);

bool starts_event_tag(std::string_view text);

struct TagText {
    std::string_view name;
    std::optional<std::string_view> value;  ///< Still escaped. Nothing if the tag is damaged.
    std::size_t length;                     ///< To its `]`, or else to the end of its line.
};

/// The text starts with `[`.
TagText tag_at(std::string_view text);

/// The length of a forum's `[pgn]`, `[pgn flip=1]` or `[/pgn]`; otherwise 0.
std::size_t forum_mark_length(std::string_view text);

}  // namespace ivory::formats::pgn
