#include "formats/pgn/tolerant/tokenizer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "formats/pgn/syntax.hpp"
#include "formats/pgn/tolerant/spellings.hpp"
#include "formats/pgn/tolerant/word.hpp"
#include "notation/numbers.hpp"
#include "notation/typed_move.hpp"
#include "notation/words.hpp"
#include "platform/error.hpp"

namespace ivory::formats::pgn {
namespace {

/// `e.p.` in its spellings, or a check sign that stands apart from its move.
std::size_t loose_mark_length(std::string_view text) {
    const std::string_view word = first_word(text);
    if (word == "+" || word == "++" || word == "#" || word == "†" || word == "‡") return word.size();
    for (const std::string_view mark : {"e. p.", "e.p", "ep.", "ep", "(e. p.)", "(ep)"}) {
        std::string_view rest = text;
        if (take(rest, mark) && (rest.empty() || !is_letter(rest.front()))) return text.size() - rest.size();
    }
    return 0;
}

std::string unescaped(std::string_view text) {
    std::string value;
    for (; !text.empty(); text.remove_prefix(1)) {
        if (text.starts_with("\\\"") || text.starts_with("\\\\")) text.remove_prefix(1);
        value += text.front();
    }
    return value;
}

/// `0-0`, `+/-` or the like in plain characters, or empty.
std::string forfeit_mark(std::string_view text) {
    for (const std::string_view mark :
         {"0 - 0", "0 : 0", "+ / -", "- / +", "- / -", "+ : -", "- : +", "- : -", "+ -", "- +", "- -"}) {
        std::string_view rest = after_blanks(text);
        if (take(rest, mark) && after_blanks(rest).empty()) return std::string{mark};
    }
    return {};
}

bool holds_only_comments(std::string_view text) {
    for (text = after_blanks(text); text.starts_with('{') || text.starts_with(';'); text = after_blanks(text))
        text.remove_prefix(std::min(text.find(text.front() == '{' ? '}' : '\n'), text.size() - 1) + 1);
    return text.empty();
}

}  // namespace

Token Tokenizer::next() {
    skip_filler();
    offset_ = text_.size() - rest_.size();
    Token token = rest_.empty() ? Token{} : take_token();
    last_kind_ = token.kind;
    return token;
}

void Tokenizer::skip_filler() {
    for (rest_ = after_blanks(rest_); !rest_.empty(); rest_ = after_blanks(rest_)) {
        const bool starts_line =
            rest_.size() == text_.size() || text_[text_.size() - rest_.size() - 1] == '\n';
        const notation::PlainCharacter first = notation::plain_character(rest_);
        std::size_t length = 0;
        if (first.letter == '%' && starts_line) length = first_line(rest_).size();
        if (first.letter == ',' || first.letter == '.') length = first.length;
        if (first.letter == '[') length = forum_mark_length(rest_);
        if (is_one_of(first.letter, "eE(+#")) length = loose_mark_length(rest_);
        if (length == 0) return;
        rest_.remove_prefix(length);
    }
}

std::string_view Tokenizer::advance(std::size_t length) {
    const std::string_view taken = rest_.substr(0, length);
    rest_.remove_prefix(taken.size());
    return taken;
}

Token Tokenizer::take_token() {
    switch (rest_.front()) {
        case '[': return take_tag();
        case '{': return take_braces();
        case ';': return take_rest_of_line();
        case '$': return take_nag();
        case '(': return take_open_bracket();
        case ')': return {Token::Kind::close, advance(1)};
        case '}': throw Error("this '}' closes no comment");
        default: break;
    }
    if (auto forfeit = take_forfeit()) return std::move(*forfeit);
    if (const auto mark = result_at(rest_))
        return {.kind = Token::Kind::result, .text = advance(mark->length), .result = mark->result};
    if (const auto number = move_number_at(rest_); number && castling_length(rest_) == 0)
        return {.kind = Token::Kind::number, .text = advance(number->length), .number = number->number};
    return take_word();
}

Token Tokenizer::take_tag() {
    const TagText tag = tag_at(rest_);
    if (tag.name.empty())
        throw Error(notation::excerpt(first_line(rest_)) + " is not a tag like [Event \"Name\"]");
    if (!tag.value) throw Error(fmt::format("the tag {} does not end with \"]", notation::excerpt(tag.name)));
    advance(tag.length);
    Token token{Token::Kind::tag, tag.name, unescaped(*tag.value)};
    if (notation::equal_ignoring_case(tag.name, "Result")) {
        forfeit_ = forfeit_mark(token.value);
        if (const auto result = parse_result(token.value)) token.value = to_text(*result);
        if (forfeit_.starts_with('0')) token.value = "0-0";
    }
    return token;
}

Token Tokenizer::take_braces() {
    const std::size_t end = rest_.find('}');
    if (end == std::string_view::npos) throw Error("the comment that opens here has no closing '}'");
    return {Token::Kind::comment, advance(end + 1).substr(1, end - 1)};
}

/// Some people write `1. e4, e5; 2. Nf3`, in which the standard sees a comment.
Token Tokenizer::take_rest_of_line() {
    const bool is_joined = offset_ > 0 && !is_one_of(text_[offset_ - 1], " \t\n");
    const std::string_view comment = advance(first_line(rest_).size()).substr(1);
    std::string_view start = after_blanks(comment);
    if (const auto number = move_number_at(start)) start = after_blanks(start.substr(number->length));
    return {
        .kind = Token::Kind::comment, .text = comment, .may_be_moves = is_joined && starts_with_move(start)};
}

Token Tokenizer::take_nag() {
    const std::string_view word = advance(rest_.find_first_not_of("0123456789", 1));
    const auto number = notation::parse_integer(word.substr(1));
    if (!number || *number > 255) throw Error(notation::excerpt(word) + " is not a glyph from $0 to $255");
    return {.kind = Token::Kind::nag, .text = word, .nag = static_cast<Nag>(*number)};
}

/// `(1-0)` at the end of a game is its result, not a variation.
Token Tokenizer::take_open_bracket() {
    std::string_view rest = after_blanks(rest_.substr(1));
    const auto mark = result_at(rest);
    if (mark) rest.remove_prefix(mark->length);
    if (!mark || !take(rest, " )") || !holds_only_comments(rest)) return {Token::Kind::open, advance(1)};
    return {.kind = Token::Kind::result, .text = advance(rest_.size() - rest.size()), .result = mark->result};
}

/// A closing `0-0` that repeats the Result tag is a double forfeit, unless a move number makes it castling.
std::optional<Token> Tokenizer::take_forfeit() {
    std::string_view rest = rest_;
    if (forfeit_.empty() || last_kind_ == Token::Kind::number) return std::nullopt;
    const bool repeats_tag =
        take(rest, forfeit_) || (forfeit_.starts_with('0') && (take(rest, "0 - 0") || take(rest, "0 : 0")));
    if (!repeats_tag || !holds_only_comments(rest)) return std::nullopt;
    return Token{Token::Kind::result, advance(rest_.size() - rest.size())};
}

Token Tokenizer::take_word() {
    const Word word = word_at(rest_);
    const std::string_view written = advance(word.length);
    // The `N` of `2. N f3` is no novelty, which would leave a pawn's move.
    const bool is_stray_piece =
        last_kind_ == Token::Kind::number && word.nag && is_letter(word.plain.front());
    if (word.nag && !is_stray_piece) return {.kind = Token::Kind::nag, .text = written, .nag = *word.nag};
    return move_token(written, word.plain);
}

Token Tokenizer::move_token(std::string_view written, std::string_view plain) {
    for (const std::string_view null_move : {"--", "Z0", "z0", "0000", "@@@@"}) {
        if (plain == null_move) return {Token::Kind::move, written, "--"};
    }
    if (first_foreign_move_.empty() && has_foreign_letter(plain)) first_foreign_move_ = written;
    if (plain.size() == 2 && is_upper(plain.front())) has_capital_files_ = true;
    return {Token::Kind::move, written, in_english(plain, language_).value_or("")};
}

bool starts_with_move(std::string_view text) {
    const Word word = word_at(text);
    if (word.nag || word.plain.empty()) return false;
    if (notation::looks_like_move(word.plain)) return true;
    return has_foreign_letter(word.plain) &&
           std::ranges::any_of(
               std::array{Language::german, Language::french, Language::spanish, Language::dutch},
               [&word](Language language) {
                   return notation::looks_like_move(in_english(word.plain, language).value_or(""));
               });
}

}  // namespace ivory::formats::pgn
