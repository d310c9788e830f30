#pragma once

#include <algorithm>
#include <span>
#include <string_view>

#include "notation/words.hpp"

namespace ivory::notation {

/// Consecutive words of one line. They point into it.
using Words = std::span<const std::string_view>;

/// The line from the first word to the last, with its spacing.
inline std::string_view text_of(Words words) {
    if (words.empty()) return {};
    return {words.front().data(), words.back().data() + words.back().size()};
}

struct Halves {
    Words before;
    Words after;
    bool found;
};

/// The words on either side of the first `keyword`. Without one, all are before it.
inline Halves split_at_keyword(Words words, std::string_view keyword) {
    const auto place = std::ranges::find_if(
        words, [keyword](std::string_view word) { return equal_ignoring_case(word, keyword); });
    if (place == words.end()) return {words, {}, false};
    return {{words.begin(), place}, {place + 1, words.end()}, true};
}

}  // namespace ivory::notation
