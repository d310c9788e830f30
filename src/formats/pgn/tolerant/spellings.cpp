#include "formats/pgn/tolerant/spellings.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "formats/pgn/syntax.hpp"
#include "notation/words.hpp"

namespace ivory::formats::pgn {
namespace {

using notation::plain_character;
using notation::PlainCharacter;

/// A line break at the end of the text.
char first_letter(std::string_view text) { return text.empty() ? '\n' : plain_character(text).letter; }

inline std::string_view after_spaces(std::string_view text) {
    for (std::size_t length = 0; !text.starts_with('\n') && (length = blank_length(text)) > 0;)
        text.remove_prefix(length);
    return text;
}

std::string_view last_character(std::string_view text) {
    std::size_t start = text.size();
    while (start > 0 && (text[--start] & 0xC0) == 0x80) {
    }
    return text.substr(start);
}

bool is_quote(char letter) { return letter == '"' || letter == '\''; }

std::optional<int> take_half_points(std::string_view& text) {
    for (const std::string_view half : {"1/2", "½", "0.5", "0,5"}) {
        if (take(text, half)) return 1;
    }
    if (take(text, "1")) return 2;
    return take(text, "0") ? std::optional{0} : std::nullopt;
}

std::optional<Result> take_score(std::string_view& text) {
    const bool is_fraction = text.starts_with("1/") || text.starts_with("½");
    const auto white = take_half_points(text);
    if (!white) return std::nullopt;
    if (take(text, " -- ") || take(text, " - ") || take(text, " : ")) {
        if (take_half_points(text) != 2 - *white) return std::nullopt;
    } else if (*white != 1 || !is_fraction) {
        return std::nullopt;
    }
    if (is_digit(first_letter(text)) || is_one_of(first_letter(text), "-/")) return std::nullopt;
    return std::array{Result::black_wins, Result::draw, Result::white_wins}[*white];
}

/// It must end its sentence, since "White wins a pawn" is no result.
std::optional<Result> take_result_in_words(std::string_view& text) {
    constexpr auto phrases = std::to_array<std::pair<std::string_view, Result>>({
        {"white resigns", Result::black_wins},
        {"white resigned", Result::black_wins},
        {"black wins", Result::black_wins},
        {"black resigns", Result::white_wins},
        {"black resigned", Result::white_wins},
        {"white wins", Result::white_wins},
        {"draw agreed", Result::draw},
        {"drawn", Result::draw},
        {"draw", Result::draw},
    });
    for (const auto& [phrase, result] : phrases) {
        if (take(text, phrase))
            return is_letter(first_letter(after_spaces(text))) ? std::nullopt : std::optional{result};
    }
    return std::nullopt;
}

/// Leaves the text at the quote that opens the value.
std::string_view take_tag_name(std::string_view& text) {
    if (!text.starts_with('[')) return {};
    text = after_spaces(text.substr(1));
    const std::string_view name{text.begin(), std::ranges::find_if_not(text, is_tag_name_letter)};
    text = after_spaces(text.substr(name.size()));
    return is_quote(first_letter(text)) ? name : std::string_view{};
}

std::size_t find_bracket_or_line_end(std::string_view text, std::size_t from) {
    // In stretches, so that neither search runs far past what the other would find.
    constexpr std::size_t stretch = 128;
    for (; from < text.size(); from += stretch) {
        const std::string_view part = text.substr(from, stretch);
        const std::size_t found = std::min(part.find(']'), part.find('\n'));
        if (found != std::string_view::npos) return from + found;
    }
    return text.size();
}

bool ends_in_escape(std::string_view text) {
    return (text.size() - (text.find_last_not_of('\\') + 1)) % 2 == 1;
}

}  // namespace

std::string_view after_blanks(std::string_view text) {
    while (const std::size_t length = blank_length(text)) text.remove_prefix(length);
    return text;
}

std::string_view first_word(std::string_view text) {
    constexpr std::size_t longest_word = 80;
    std::size_t length = 0;
    while (length < text.size()) {
        const PlainCharacter next = plain_character(text.substr(length));
        if (length + next.length > longest_word || is_one_of(next.letter, " \t\n\v\f\x1A{}()[;$*,")) break;
        length += next.length;
    }
    return text.substr(0, length);
}

bool take(std::string_view& text, std::string_view pattern) {
    std::string_view rest = text;
    for (const char wanted : pattern) {
        if (wanted == ' ') {
            rest = after_blanks(rest);
            continue;
        }
        if (rest.starts_with(wanted)) {
            rest.remove_prefix(1);
            continue;
        }
        while (first_letter(rest) == PlainCharacter::invisible) rest.remove_prefix(blank_length(rest));
        const char found = first_letter(rest);
        if ((is_upper(found) ? found - 'A' + 'a' : found) != wanted) return false;
        rest.remove_prefix(plain_character(rest).length);
    }
    text = rest;
    return true;
}

std::optional<ResultMark> result_at(std::string_view text) {
    if (text.starts_with('*')) return ResultMark{Result::unfinished, 1};
    std::string_view rest = text;
    if (text.starts_with("1.") || is_one_of(first_letter(text), "!?+-=")) return std::nullopt;
    const auto result = is_letter(first_letter(rest)) ? take_result_in_words(rest) : take_score(rest);
    if (!result) return std::nullopt;
    return ResultMark{*result, text.size() - rest.size()};
}

/// Four digits without a dot are a move of correspondence chess, or `0000` for a pass.
std::optional<MoveNumber> move_number_at(std::string_view text) {
    constexpr int highest = 99'999'999;
    int number = 0;
    std::size_t digits = 0;
    for (; digits < text.size() && is_digit(text[digits]); ++digits)
        number = std::min(10 * number + text[digits] - '0', highest);
    if (digits == 0) return std::nullopt;
    const bool has_bracket = number > 0 && text.substr(digits).starts_with(')');
    std::string_view rest = text.substr(digits + (has_bracket ? 1 : 0));
    std::size_t dots = 0;  // An ellipsis has three bytes.
    for (std::string_view next = after_spaces(rest); first_letter(next) == '.'; next = after_spaces(rest)) {
        dots += plain_character(next).length;
        rest = next.substr(plain_character(next).length);
    }
    const bool is_punctuated = has_bracket || dots > 0;
    if (digits >= 4 && (dots == 0 || number == 0)) return std::nullopt;
    if (!is_punctuated && blank_length(rest) == 0 && !first_word(rest).empty()) return std::nullopt;
    return MoveNumber{number, text.size() - rest.size(),
                      static_cast<std::uint8_t>(std::min<std::size_t>(dots, 3)), is_punctuated};
}

std::string_view after_move_number(std::string_view text) {
    text = after_blanks(text);
    const auto number = move_number_at(text);
    return number ? after_blanks(text.substr(number->length)) : text;
}

std::string_view tag_name_at(std::string_view text) { return take_tag_name(text); }

bool starts_event_tag(std::string_view text) {
    return notation::equal_ignoring_case(tag_name_at(text), "Event");
}

/// Many programs leave the quotes inside a value unescaped, so only a quote before a bracket ends it.
TagText tag_at(std::string_view text) {
    std::string_view rest = text;
    const std::string_view name = take_tag_name(rest);
    if (name.empty()) return {name, std::nullopt, find_bracket_or_line_end(text, 1)};
    const bool opens_straight = rest.front() == '"';
    const std::size_t start = text.size() - rest.size() + plain_character(rest).length;

    std::size_t end = find_bracket_or_line_end(text, start);
    const bool is_plain = end > start && text.substr(end - 1).starts_with("\"]") && text[end - 2] != '\\';
    if (is_plain) return {name, text.substr(start, end - 1 - start), end + 1};

    // In straight quotes a curly one may be part of the value, so it closes only if no straight one soon
    // does.
    constexpr std::size_t soon = 256;
    std::optional<TagText> closed_curly;
    for (; end < text.size() && text[end] == ']'; end = find_bracket_or_line_end(text, end + 1)) {
        std::string_view value = text.substr(start, end - start);
        while (const std::size_t blank = blank_length(last_character(value))) value.remove_suffix(blank);
        const std::string_view quote = last_character(value);
        if (!is_quote(first_letter(quote))) continue;
        value.remove_suffix(quote.size());
        const TagText tag{name, value, end + 1};
        // An escaped quote that ends the line is from a writer that does not escape, as in "C:\".
        const bool is_escaped = ends_in_escape(value) && first_letter(text.substr(end + 1)) != '\n';
        if (!opens_straight || (quote == "\"" && !is_escaped)) return tag;
        if (quote.size() > 1 && !tag_name_at(after_spaces(text.substr(end + 1))).empty()) return tag;
        if (!closed_curly && quote.size() > 1) {
            closed_curly = tag;
            text = text.substr(0, end + soon);
        }
    }
    return closed_curly.value_or(TagText{name, std::nullopt, end});
}

std::size_t forum_mark_length(std::string_view text) {
    constexpr std::size_t longest_mark = 200;
    std::string_view rest = text;
    if (!take(rest, "[pgn") && !take(rest, "[/pgn")) return 0;
    if (!is_one_of(first_letter(rest), "] =") || !tag_name_at(text).empty()) return 0;
    const std::size_t end = find_bracket_or_line_end(text.substr(0, longest_mark), 0);
    return text.substr(end).starts_with(']') ? end + 1 : 0;
}

}  // namespace ivory::formats::pgn
