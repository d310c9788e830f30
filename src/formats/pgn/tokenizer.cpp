#include "formats/pgn/tokenizer.hpp"

#include <fmt/core.h>

#include <array>

#include "formats/pgn/syntax.hpp"
#include "notation/words.hpp"
#include "platform/error.hpp"

namespace ivory::formats::pgn {
namespace {

struct NagSign {
    std::string_view sign;
    std::uint8_t number;
};

/// The signs of chess books, with their numbers in the PGN standard. A longer one precedes its endings.
constexpr auto nag_signs = std::to_array<NagSign>(
    {{"!!", 3},   {"??", 4},   {"!?", 5},   {"?!", 6}, {"!", 1},    {"?", 2},   {"□", 7},
     {"∞", 13},   {"+/=", 14}, {"+=", 14},  {"⩲", 14}, {"=/+", 15}, {"=+", 15}, {"⩱", 15},
     {"+/-", 16}, {"±", 16},   {"-/+", 17}, {"∓", 17}, {"+-", 18},  {"-+", 19}, {"=", 10}});

/// The length of the move number or the dots that start the text.
std::size_t move_number_length(std::string_view text) {
    if (text.starts_with("…")) return std::string_view{"…"}.size();
    const std::string_view rest = without_leading(text, digits);
    const bool is_number =
        rest.starts_with('.') || rest.starts_with("…") || first_word(rest.substr(0, 1)).empty();
    return is_number && !text.starts_with("0000") ? text.size() - without_leading(rest, ".").size() : 0;
}

std::string_view rest_of_line(std::string_view text) { return text.substr(0, text.find('\n')); }

}  // namespace

Token Tokenizer::next() {
    pass_filler();
    offset_ = text_.size() - rest_.size();
    if (rest_.empty()) return {};
    switch (rest_.front()) {
        case '[': return take_tag();
        case '{': return take_braces();
        case ';': return {Token::Kind::comment, take(rest_of_line(rest_).size()).substr(1)};
        case '$': return take_nag();
        case '(': return {Token::Kind::open, take(1)};
        case ')': return {Token::Kind::close, take(1)};
        case '*': return {Token::Kind::result, take(1)};
        case '}': throw Error("this '}' closes no comment");
        default: return take_word();
    }
}

void Tokenizer::pass_filler() {
    for (std::size_t length = 1; length > 0 && !rest_.empty(); rest_.remove_prefix(length)) {
        const bool starts_line =
            rest_.size() == text_.size() || text_[text_.size() - rest_.size() - 1] == '\n';
        if (starts_line && rest_.starts_with('%')) {
            length = rest_of_line(rest_).size();
        } else if (rest_.starts_with("e.p.")) {
            length = first_word(rest_).size();
        } else {
            length = rest_.starts_with(',') ? 1 : blank_length(rest_) + move_number_length(rest_);
        }
    }
}

std::string_view Tokenizer::take(std::size_t length) {
    const std::string_view taken = rest_.substr(0, length);
    rest_.remove_prefix(taken.size());
    return taken;
}

Token Tokenizer::take_tag() {
    Token token{Token::Kind::tag, name_of_tag(rest_)};
    if (token.text.empty()) {
        throw Error(notation::excerpt(rest_of_line(rest_)) + " is not a tag like [Event \"Name\"]");
    }
    take(rest_.find('"') + 1);
    while (!closes_tag_value(rest_)) {
        if (rest_.empty() || rest_.front() == '\n') {
            // A value such as "C:\" whose writer did not escape the backslash.
            if (token.value.ends_with("\"]")) {
                token.value.replace(token.value.size() - 2, 2, "\\");
                return token;
            }
            throw Error(fmt::format("the tag {} does not end with \"]", notation::excerpt(token.text)));
        }
        token.value += take(starts_with_escape(rest_) ? 2 : 1).back();
    }
    take(rest_.find(']') + 1);
    return token;
}

Token Tokenizer::take_braces() {
    const std::size_t end = rest_.find('}');
    if (end == std::string_view::npos) throw Error("the comment that opens here has no closing '}'");
    return {Token::Kind::comment, take(end + 1).substr(1, end - 1)};
}

Token Tokenizer::take_nag() {
    const std::string_view word = take(rest_.find_first_not_of(digits, 1));
    const auto number = notation::parse_integer(word.substr(1));
    if (!number || *number > 255) throw Error(notation::excerpt(word) + " is not a glyph from $0 to $255");
    return {.kind = Token::Kind::nag, .nag = static_cast<Nag>(*number)};
}

Token Tokenizer::take_word() {
    constexpr std::size_t longest_word = 80;
    std::string_view word = first_word(rest_.substr(0, longest_word));
    word = word.substr(0, word.find("\xC2\xA0"));
    if (parse_result(word)) return {Token::Kind::result, take(word.size())};
    if (word == "N") return {Token::Kind::nag, take(1), {}, Nag::novelty};

    // Signs come off the end, so that the `+` of `Nf3+!` stays a check and that of `Nf3+-` does not.
    for (bool shortened = true; shortened;) {
        shortened = false;
        for (const auto& [sign, number] : nag_signs) {
            if (word == sign) return {Token::Kind::nag, take(sign.size()), {}, static_cast<Nag>(number)};
            if (!word.ends_with(sign)) continue;
            word.remove_suffix(sign.size());
            shortened = true;
            break;
        }
    }
    return {Token::Kind::move, take(word.size())};
}

}  // namespace ivory::formats::pgn
