#pragma once

// The ASCII that typeset characters stand for, in text from web pages, books and word processors.

#include <cstddef>
#include <string_view>

namespace ivory::notation {

struct PlainCharacter {
    /// For a character with no width, such as a zero-width space or a byte-order mark.
    static constexpr char invisible = '\0';

    char letter;         ///< Outside ASCII if the character stands for nothing but itself.
    std::size_t length;  ///< Its bytes in the text.
};

PlainCharacter plain_non_ascii(std::string_view text);

/// The first character of UTF-8 text, which is not empty. Any space is ` `, a dash or minus sign `-`, a curly
/// quote `"`, an ellipsis `.`, and a dagger `+`.
inline PlainCharacter plain_character(std::string_view text) {
    return static_cast<unsigned char>(text.front()) < 0x80 ? PlainCharacter{text.front(), 1}
                                                           : plain_non_ascii(text);
}

}  // namespace ivory::notation
