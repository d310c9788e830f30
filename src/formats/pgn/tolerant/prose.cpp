#include "formats/pgn/tolerant/prose.hpp"

#include <algorithm>

#include "formats/pgn/syntax.hpp"
#include "formats/pgn/tolerant/spellings.hpp"
#include "formats/pgn/tolerant/tokenizer.hpp"
#include "formats/pgn/tolerant/word.hpp"
#include "platform/error.hpp"

namespace ivory::formats::pgn {
namespace {

/// A forum's `[b]`, `[/quote]` or `[url=...]`.
bool starts_markup(std::string_view text) {
    text.remove_prefix(text.starts_with("[/") ? 2 : 1);
    const auto end = static_cast<std::size_t>(std::ranges::find_if_not(text, is_letter) - text.begin());
    return end > 0 && end < text.size() && is_one_of(text[end], "]=");
}

}  // namespace

bool starts_game(std::string_view text) {
    if (text.starts_with('[')) return !starts_markup(text);
    if (text.starts_with('{')) return true;
    const auto number = move_number_at(text);
    if (!number) return starts_with_move(text);
    // Even before a mistyped move, `12.` starts a game, so that the mistake is reported.
    const bool has_dot = text.substr(0, number->length).ends_with('.');
    return has_dot || starts_with_move(after_blanks(text.substr(number->length)));
}

bool starts_first_move(std::string_view text) {
    const auto number = move_number_at(text);
    if (!number || number->number != 1 || number->is_blacks) return false;
    text = after_blanks(text.substr(number->length));
    const std::string move = word_at(text).plain;
    return (move.ends_with('3') || move.ends_with('4')) && starts_with_move(text);
}

bool is_rest_of_line_a_game(std::string_view text) try {
    constexpr int enough_tokens = 60;
    const std::string_view line = first_line(text);
    const std::string_view moves = line.substr(0, line.find_first_of("{[;"));
    Tokenizer tokens{moves};
    for (int count = 0, depth = 0; count < enough_tokens; ++count) {
        const Token token = tokens.next();
        if (token.kind == Token::Kind::result) return true;
        if (token.kind == Token::Kind::end)
            return tag_name_at(after_blanks(text.substr(line.size()))).empty();
        if (token.kind == Token::Kind::open) ++depth;
        if (token.kind == Token::Kind::close && --depth < 0) return false;
        if (token.kind == Token::Kind::move && token.value != "--" && !starts_with_move(token.text))
            return false;
    }
    return true;
} catch (const Error&) {
    return false;
}

bool looks_like_moves(std::string_view text) {
    const auto number = move_number_at(text);
    if (number ? !number->is_punctuated : !starts_with_move(text)) return false;
    text = after_blanks(text.substr(number ? number->length : first_word(text).size()));
    if (text.starts_with(',')) text = after_blanks(text.substr(1));
    return starts_with_move(text);
}

bool starts_variation(std::string_view text) {
    return text.starts_with('{') || text.starts_with('$') || looks_like_moves(text) || starts_with_move(text);
}

bool is_title(std::string_view text) {
    if (text.empty() || is_one_of(text.front(), "({;%[$") || move_number_at(text) || result_at(text))
        return false;
    if (word_at(text).nag || text.starts_with("--") || starts_with_move(text)) return false;
    const std::string_view line = first_line(text);
    for (std::size_t at = line.find(" 1"); at != std::string_view::npos; at = line.find(" 1", at + 1)) {
        if (starts_first_move(text.substr(at + 1))) return is_rest_of_line_a_game(text.substr(at + 1));
    }
    return starts_first_move(after_blanks(text.substr(line.size())));
}

}  // namespace ivory::formats::pgn
