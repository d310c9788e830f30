#include "formats/pgn/tolerant/prose.hpp"

#include <algorithm>

#include "formats/epd.hpp"
#include "formats/pgn/syntax.hpp"
#include "formats/pgn/tolerant/game_end.hpp"
#include "formats/pgn/tolerant/spellings.hpp"
#include "formats/pgn/tolerant/tokenizer.hpp"
#include "formats/pgn/tolerant/word.hpp"

namespace ivory::formats::pgn {
namespace {

/// A forum's `[b]`, `[/quote]` or `[url=...]`.
bool starts_markup(std::string_view text) {
    text.remove_prefix(text.starts_with("[/") ? 2 : 1);
    const auto end = static_cast<std::size_t>(std::ranges::find_if_not(text, is_letter) - text.begin());
    return end > 0 && end < text.size() && is_one_of(text[end], "]=");
}

/// For the start of a line, or what follows a result.
bool starts_game(std::string_view text) {
    if (text.starts_with('[')) return !starts_markup(text);
    // Even before a mistyped move, `12.` starts a game, so that the mistake is reported.
    const auto number = move_number_at(text);
    return text.starts_with('{') || (number && number->dots > 0) || starts_with_move(after_move_number(text));
}

/// For a first move in a line of prose: whether a game follows, as in "Ann - Bob: 1. e4 e5", rather than more
/// prose or the tags of a game that the line is the title of.
bool is_rest_of_line_a_game(std::string_view text) {
    using enum Token::Kind;
    constexpr int enough_tokens = 60;
    const std::string_view line = first_line(text);
    Tokenizer tokens{line.substr(0, line.find_first_of("{[;"))};
    for (int count = 0, depth = 0; count < enough_tokens; ++count) {
        const Token token = tokens.next();
        if (token.kind == result) return true;
        if (token.kind == end) return tag_name_at(after_blanks(text.substr(line.size()))).empty();
        depth += token.kind == open ? 1 : token.kind == close ? -1 : 0;
        if (depth < 0 || token.kind == damage) return false;
        if (token.kind == move && !is_null_move(token.text) && !starts_with_move(token.text)) return false;
    }
    return true;
}

}  // namespace

Prose prose_at(std::string_view text) {
    Prose prose;
    bool starts_line = true;
    bool may_hold_moves =
        true;  // Once a line has had some, the rest of it is searched for an Event tag only.
    for (std::size_t& at = prose.length; at < text.size();) {
        const std::string_view ahead = text.substr(at, lookahead);
        if (const std::size_t gap = ahead.front() == '[' ? forum_mark_length(ahead) : blank_length(ahead)) {
            starts_line = starts_line || is_one_of(ahead.front(), "\n[");
            at += gap;
            continue;
        }
        if (starts_line) may_hold_moves = !is_one_of(ahead.front(), "%;");
        if ((starts_line && starts_game(ahead)) || starts_event_tag(ahead)) break;
        if (may_hold_moves && unique_tag_bit(tag_name_at(ahead)) != 0) break;
        const bool starts_word =
            at == 0 || !(is_letter(text[at - 1]) || is_digit(text[at - 1]) || text[at - 1] == '$');
        if (may_hold_moves && starts_word && std::ranges::any_of(ahead.substr(0, 12), is_digit) &&
            (looks_like_moves(ahead) || starts_with_board(ahead))) {
            if (starts_first_move(ahead) && is_rest_of_line_a_game(ahead)) break;
            if (prose.skipped.empty()) prose.skipped = first_line(ahead);
            may_hold_moves = false;
        }
        starts_line = false;
        at += notation::plain_character(ahead).length;
    }
    return prose;
}

bool starts_first_move(std::string_view text) {
    const auto number = move_number_at(text);
    if (!number || number->number != 1 || number->dots > 1) return false;
    const std::string move = word_at(after_move_number(text)).plain;
    return (move.ends_with('3') || move.ends_with('4')) && starts_with_move(after_move_number(text));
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
    if (is_null_move(first_word(text)) || starts_with_move(text)) return false;
    const std::string_view line = first_line(text);
    for (std::size_t at = line.find(" 1"); at != std::string_view::npos; at = line.find(" 1", at + 1)) {
        if (starts_first_move(text.substr(at + 1))) return is_rest_of_line_a_game(text.substr(at + 1));
    }
    return starts_first_move(after_blanks(text.substr(line.size())));
}

}  // namespace ivory::formats::pgn
