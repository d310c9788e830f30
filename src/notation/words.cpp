#include "notation/words.hpp"

#include <algorithm>

#include "notation/encoding.hpp"
#include "platform/error.hpp"

namespace ivory::notation {
namespace {

constexpr std::string_view white_space = " \t\r\n\v\f";

char lower_letter(char letter) {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> pieces;
    for (std::size_t start = text.find_first_not_of(separators); start != std::string_view::npos;) {
        const std::size_t end = text.find_first_of(separators, start);
        pieces.push_back(text.substr(start, end - start));
        start = text.find_first_not_of(separators, end);
    }
    return pieces;
}

}  // namespace

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    while (true) {
        text.remove_prefix(std::min(text.find_first_not_of(white_space), text.size()));
        if (!text.starts_with(byte_order_mark)) return text.substr(0, text.find_last_not_of(white_space) + 1);
        text.remove_prefix(byte_order_mark.size());
    }
}

std::vector<std::string_view> split_words(std::string_view text) { return split(text, white_space); }

std::vector<std::string_view> split_at(std::string_view text, char separator) {
    return split(text, {&separator, 1});
}

std::vector<std::string> split_quoted(std::string_view text) {
    std::vector<std::string> words;
    for (text = trimmed(text); !text.empty(); text = trimmed(text)) {
        const bool quoted = text.front() == '"' || text.front() == '\'';
        const std::size_t end = quoted ? text.find(text.front(), 1) : text.find_first_of(white_space);
        if (quoted && end == std::string_view::npos)
            throw Error("the quote in " + excerpt(text) + " is not closed");
        words.emplace_back(quoted ? text.substr(1, end - 1) : text.substr(0, end));
        text.remove_prefix(end == std::string_view::npos ? text.size() : end + 1);
    }
    return words;
}

std::string lower_case(std::string_view text) {
    std::string lowered{text};
    std::ranges::transform(lowered, lowered.begin(), lower_letter);
    return lowered;
}

bool equal_ignoring_case(std::string_view one, std::string_view other) {
    return std::ranges::equal(one, other, {}, lower_letter, lower_letter);
}

std::string excerpt(std::string_view text) {
    constexpr std::size_t longest = 60;
    std::string start{text.substr(0, 4 * longest + 4)};
    std::ranges::replace_if(
        start, [](char letter) { return letter >= '\t' && letter <= '\r'; }, '?');
    const std::string safe = terminal_safe(start);
    std::string_view rest = safe;
    for (std::size_t shown = 0; shown < longest; ++shown) rest.remove_prefix(first_character(rest).size());
    return "'" + safe.substr(0, safe.size() - rest.size()) + (rest.empty() ? "'" : "...'");
}

}  // namespace ivory::notation
