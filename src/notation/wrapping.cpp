#include "notation/wrapping.hpp"

#include <algorithm>

#include "notation/words.hpp"

namespace ivory::notation {

std::vector<std::string> unbreakable_words(std::string_view text, std::string_view space) {
    std::vector<std::string> words;
    bool after_number = false;
    for (const std::string_view word : split_words(text)) {
        (after_number ? words.back().append(space) : words.emplace_back()) += word;
        // A bracket may stand before the number, or a terminal's colour code, which ends in `m`.
        const std::string_view label = word.substr(word.find_last_of("({m") + 1);
        after_number = label.ends_with('.') && parse_integer(label.substr(0, label.find('.')));
    }
    return words;
}

int count_characters(std::string_view text) {
    return static_cast<int>(std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; }));
}

std::vector<std::string> wrapped_lines(std::string_view line, int columns,
                                       int (*width_of)(std::string_view)) {
    if (width_of(line) < columns) return {std::string{line}};
    const int indent = static_cast<int>(std::min(line.find_first_not_of(' '), line.size()));
    std::vector<std::string> lines;
    int used = 0;
    for (const std::string& word : unbreakable_words(line)) {
        const int width = width_of(word);
        const bool breaks = lines.empty() || used + 1 + width >= columns;
        (breaks ? lines.emplace_back(indent, ' ') : lines.back().append(" ")) += word;
        used = (breaks ? indent : used + 1) + width;
    }
    return lines;
}

}  // namespace ivory::notation
