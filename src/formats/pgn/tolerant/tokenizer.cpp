#include "formats/pgn/tolerant/tokenizer.hpp"

#include "formats/pgn/syntax.hpp"
#include "formats/pgn/tolerant/spellings.hpp"
#include "formats/pgn/tolerant/word.hpp"
#include "notation/numbers.hpp"

namespace ivory::formats::pgn {
namespace {

using Kind = Token::Kind;

/// A comma, a full stop, `e.p.` in its spellings, or a check sign that stands apart from its move.
std::size_t filler_length(std::string_view text) {
    const auto [letter, length] = notation::plain_character(text);
    if (letter == ',' || letter == '.') return length;
    if (!is_one_of(letter, "eE(+#")) return blank_length(text);
    const std::string_view word = first_word(text);
    if (word == "+" || word == "++" || word == "#" || word == "†" || word == "‡") return word.size();
    for (const std::string_view mark : {"e. p.", "e.p", "ep.", "ep", "(e. p.)", "(ep)"}) {
        std::string_view rest = text;
        if (take(rest, mark) && (rest.empty() || !is_letter(rest.front()))) return text.size() - rest.size();
    }
    return 0;
}

/// Most of any file is moves like `Nbxd7+`, which need none of the care that other words get. A pawn's move
/// to the last rank does, since its new piece may stand apart.
std::size_t plain_move_length(std::string_view text) {
    const auto is_file = [](char letter) { return letter >= 'a' && letter <= 'h'; };
    const auto at = [text](std::size_t place) { return place < text.size() ? text[place] : '\n'; };
    const auto ends_word = [&](std::size_t place) { return is_one_of(at(place), " \n)?!"); };
    if (text.starts_with("O-O") && ends_word(3) && castling_length(text) == 3) return 3;
    if (!is_file(text[0]) && !is_one_of(text[0], "NBRQK")) return 0;
    std::size_t end = is_file(at(1)) || at(1) == 'x' ? 2 : 1;
    while (end < 4 && (is_file(at(end)) || at(end) == 'x')) ++end;
    if (!is_digit(at(end)) || (is_file(text[0]) && is_one_of(at(end), "18"))) return 0;
    end += at(end + 1) == '+' ? 2 : 1;
    return ends_word(end) ? end : 0;
}

}  // namespace

Token Tokenizer::next() {
    while (true) {
        while (rest_.starts_with(' ') || rest_.starts_with('\n')) rest_.remove_prefix(1);
        if (rest_.empty()) return {Kind::end, rest_};
        if (rest_.front() == '{') return take_braces();
        if (const std::size_t length = plain_move_length(rest_))
            return {.kind = Kind::move, .text = advance(length), .is_plain = true};
        if (const auto number = move_number_at(rest_);
            number && (number->number > 1 || (!result_at(rest_) && castling_length(rest_) == 0)))
            return {Kind::number, advance(number->length), number->number, number->dots};
        if (advance(filler_length(rest_)).empty()) return take_other();
    }
}

std::string_view Tokenizer::advance(std::size_t length) {
    const std::string_view taken = rest_.substr(0, length);
    rest_.remove_prefix(taken.size());
    return taken;
}

/// A comment was never closed if a line in it starts with an Event tag, and the next brace does not close it.
Token Tokenizer::take_braces() {
    constexpr std::size_t farthest_brace = 1 << 20;
    for (std::size_t from = 1;;) {
        const std::string_view stretch = rest_.substr(0, rest_.find('{', from));
        if (const std::size_t end = stretch.find('}', from); end != std::string_view::npos)
            return {Kind::comment, advance(end + 1)};
        for (from = stretch.find("\n[", from); from != std::string_view::npos;
             from = stretch.find("\n[", from + 1)) {
            if (!starts_event_tag(rest_.substr(from + 1))) continue;
            horizon_ = horizon() + std::min(stretch.size(), from + farthest_brace);
            return {Kind::damage, advance(from)};
        }
        if (stretch.size() == rest_.size()) return {Kind::damage, advance(rest_.size())};
        from = stretch.size() + 1;
    }
}

Token Tokenizer::take_other() {
    const char first = rest_.front();
    if (first == '[') {
        const TagText tag = tag_at(rest_);
        if (const std::size_t length = tag.value ? 0 : forum_mark_length(rest_))
            return {Kind::forum_mark, advance(length)};
        return {Kind::tag,
                advance(tag.length + (!tag.value && rest_.substr(tag.length).starts_with(']') ? 1 : 0))};
    }
    if (first == '$') {
        const std::string_view word = advance(rest_.find_first_not_of("0123456789", 1));
        const std::int64_t number = notation::parse_integer(word.substr(1)).value_or(256);
        return {
            .kind = number > 255 ? Kind::damage : Kind::nag, .text = word, .nag = static_cast<Nag>(number)};
    }
    // A scoresheet's sign for the offer of a draw.
    if (std::string_view after = rest_; first == '(' && take(after, "( = )"))
        return {Kind::comment, advance(rest_.size() - after.size())};
    if (is_one_of(first, "()}"))
        return {first == '(' ? Kind::open : first == ')' ? Kind::close : Kind::damage, advance(1)};
    if (first == ';') return {Kind::comment, advance(rest_.find('\n'))};
    if (first == '%' && text_.substr(0, text_.size() - rest_.size()).ends_with('\n'))
        return {Kind::escape, advance(rest_.find('\n'))};
    if (const auto mark = result_at(rest_))
        return {.kind = Kind::result, .text = advance(mark->length), .result = mark->result};
    const Word word = word_at(rest_);
    return {.kind = word.nag ? Kind::nag : Kind::move,
            .text = advance(word.length),
            .nag = word.nag.value_or(Nag{})};
}

}  // namespace ivory::formats::pgn
