#include "formats/pgn/tolerant/splitter.hpp"

#include <array>

#include "formats/game_tree.hpp"
#include "formats/pgn/syntax.hpp"
#include "formats/pgn/tolerant/prose.hpp"
#include "formats/pgn/tolerant/spellings.hpp"
#include "platform/error.hpp"

namespace ivory::formats::pgn {
namespace {

/// The pairs of bytes among the moves that may bear on where a game ends. A pair matters if the masks of its
/// first and second byte share a bit, so the scan passes all others with two look-ups.
class StopPairs {
public:
    constexpr StopPairs() {
        second_.fill(1);
        add(1, "{;%[()*", "");
        add(2, "01", "-:.,)/ \t\n\xC2\xE1\xE2\xE3\xEF");  // A score, or move 1.
        add(4, "\xC2", "\xBD");                           // ½
        add(8, "Ww", "hH");                               // White resigns
        add(16, "Bb", "lL");                              // Black resigns
        add(32, "Dd", "rR");                              // Drawn
        add(64, "\n", "\n \t");                           // A blank line, which a title may follow.
    }

    bool matches(const char* pair) const {
        return (first_[static_cast<unsigned char>(pair[0])] & second_[static_cast<unsigned char>(pair[1])]) !=
               0;
    }

private:
    constexpr void add(std::uint8_t bit, std::string_view firsts, std::string_view seconds) {
        for (const char byte : firsts) first_[static_cast<unsigned char>(byte)] |= bit;
        for (const char byte : seconds) second_[static_cast<unsigned char>(byte)] |= bit;
    }

    std::array<std::uint8_t, 256> first_{};
    std::array<std::uint8_t, 256> second_{};
};

constexpr StopPairs stop_pairs;

bool continues_word(char letter) { return is_letter(letter) || is_digit(letter) || letter == '$'; }

/// Whether a `)` after this text is part of a move number, as in `12)`.
bool ends_in_move_number(std::string_view text) {
    std::size_t start = text.size();
    while (start > 0 && is_digit(text[start - 1])) --start;
    return start > 0 && start < text.size() && text[start] != '0' && !continues_word(text[start - 1]);
}

/// Whether the text ends in a list's own number, as before the second `1.` of `1. 1. e4`.
bool ends_in_item_number(std::string_view text) {
    return text.ends_with("1. ") && ends_in_move_number(text.substr(0, text.size() - 2));
}

/// In blocks whose count fits a byte, which the compiler vectorises far better than std::count.
std::int64_t count_lines(std::string_view text) {
    constexpr std::size_t block = 64;
    std::int64_t count = 0;
    for (; text.size() >= block; text.remove_prefix(block)) {
        std::uint8_t in_block = 0;
        for (std::size_t at = 0; at < block; ++at)
            in_block = static_cast<std::uint8_t>(in_block + (text[at] == '\n' ? 1 : 0));
        count += in_block;
    }
    return count + std::ranges::count(text, '\n');
}

}  // namespace

bool Splitter::next_game() {
    while (!next_part().empty()) {
    }
    skipped_moves_.reset();
    bool in_prose = false;
    bool may_hold_moves = true;
    for (std::size_t skipped = 0; slide_window(); ++skipped) {
        if (skipped > largest_game) throw Error("there is no game in 16 MiB of text");
        const std::string_view text = ahead();
        const std::size_t blank = blank_length(text);
        const std::size_t forum_mark = text.front() == '[' ? forum_mark_length(text) : 0;
        if (blank > 0 || forum_mark > 0) {
            in_prose = in_prose && text.front() != '\n' && forum_mark == 0;
            at_ += blank + forum_mark;
            continue;
        }
        if (!in_prose) may_hold_moves = !text.starts_with('%') && !text.starts_with(';');
        if ((!in_prose && starts_game(text)) || starts_game_in_prose(may_hold_moves)) {
            game_ = {};
            return true;
        }
        in_prose = true;
        at_ += notation::plain_character(text).length;
    }
    return false;
}

/// Notes moves that start no game. Once a line has had some, the rest of it is searched for tags only.
bool Splitter::starts_game_in_prose(bool& may_hold_moves) {
    const std::string_view text = ahead();
    if (starts_event_tag(text)) return true;
    if (!may_hold_moves) return false;
    if (unique_tag_bit(tag_name_at(text)) != 0) return true;
    const bool may_be_move = at_word_start() && std::ranges::any_of(text.substr(0, 8), is_digit);
    if (!may_be_move || !looks_like_moves(text)) return false;
    if (starts_first_move(text) && is_rest_of_line_a_game(text)) return true;
    if (!skipped_moves_) skipped_moves_ = {line(), std::string{first_line(text)}};
    may_hold_moves = false;
    return false;
}

std::string_view Splitter::next_part() {
    if (game_.stage == Stage::ended || !slide_window()) return {};
    const std::size_t first = at_;
    while (at_ < scan_end_ && game_.stage != Stage::ended) scan();
    return {window_.data() + first, at_ - first};
}

std::int64_t Splitter::line() {
    line_ += count_lines(behind().substr(lines_counted_to_));
    lines_counted_to_ = at_;
    return line_;
}

/// Makes sure of something to scan, with `reach` bytes on either side of it. False at the end of the text.
bool Splitter::slide_window() {
    if (at_ < scan_end_) return true;
    line();
    window_.erase(0, at_ - reach);
    at_ = lines_counted_to_ = reach;
    read_ahead(2 * reach);
    return at_ < scan_end_;
}

void Splitter::read_ahead(std::size_t bytes) try {
    while (!text_ended_ && window_.size() - at_ < bytes) {
        const std::string_view piece = text_.read();
        text_ended_ = piece.empty();
        window_ += piece;
    }
    scan_end_ = window_.size() - (text_ended_ ? 0 : reach);
} catch (const Error&) {
    at_ = scan_end_ = window_.size();  // So that line() names the place of the fault.
    throw;
}

bool Splitter::at_word_start() const { return !continues_word(window_[at_ - 1]); }

void Splitter::scan() {
    if (game_.inside == Inside::braces) return scan_braces();
    if (game_.inside == Inside::rest_of_line) {
        at_ = std::min(window_.find('\n', at_), scan_end_);
        if (at_ < scan_end_) game_.inside = Inside::nothing;
        return;
    }
    if (game_.stage == Stage::moves) return scan_moves();
    if (const std::size_t blank = blank_length(ahead())) {
        if (window_[at_] == '\n' && game_.line_breaks < 2) ++game_.line_breaks;
        at_ += blank;
    } else if (!open_comment()) {
        game_.stage == Stage::tags ? scan_tags() : scan_after_result();
    }
}

void Splitter::scan_tags() {
    if (window_[at_] != '[') {
        game_.stage = Stage::moves;
        game_.has_moves = !ahead().starts_with("1.") && starts_game(ahead()) && !starts_first_move(ahead());
        return;
    }
    const auto unread = [this] { return std::string_view{window_}.substr(at_); };
    TagText tag = tag_at(unread());
    while (tag.length == unread().size() && !text_ended_ && tag.length <= largest_game) {
        read_ahead(2 * tag.length);
        tag = tag_at(unread());
    }
    const unsigned bit = unique_tag_bit(tag.name);
    const bool repeats_event = (bit & game_.unique_tags & event_tag_bit) != 0;
    const bool closes_forum_mark =
        tag.name.empty() && ahead().starts_with("[/") && forum_mark_length(ahead()) > 0;
    if (repeats_event || closes_forum_mark || (game_.line_breaks == 2 && tags_ahead_repeat())) {
        game_.stage = Stage::ended;
        return;
    }
    game_.unique_tags |= bit;
    game_.line_breaks = 0;
    at_ += tag.length + (!tag.value && unread().substr(tag.length).starts_with(']') ? 1 : 0);
}

/// Whether the paragraph of tags ahead has one that this game already has, and so starts another game.
bool Splitter::tags_ahead_repeat() const {
    for (std::string_view text = ahead(); text.starts_with('[');) {
        const TagText tag = tag_at(text);
        if ((unique_tag_bit(tag.name) & game_.unique_tags) != 0) return true;
        const std::string_view gap = text.substr(tag.length);
        text = after_blanks(gap);
        if (count_lines(gap.substr(0, gap.size() - text.size())) > 1) break;
    }
    return false;
}

void Splitter::scan_moves() {
    const char* next = window_.data() + at_;
    const char* const end = window_.data() + scan_end_;
    while (next < end && (!stop_pairs.matches(next) || (is_digit(*next) && continues_word(next[-1])))) ++next;
    at_ = next - window_.data();
    if (next == end || open_comment()) return;
    switch (*next) {
        case '(': ++game_.depth; break;
        case ')':
            if (!ends_in_move_number(behind())) close_variation();
            break;
        case '[':
            if (!tag_name_at(ahead()).empty() || forum_mark_length(ahead()) > 0) game_.stage = Stage::ended;
            break;
        case '\n':
            if (const std::string_view text = after_blanks(ahead()); game_.depth <= 0 && game_.has_moves) {
                const std::size_t gap = ahead().size() - text.size();
                if (count_lines(ahead().substr(0, gap)) > 1 && is_title(text)) game_.stage = Stage::ended;
                at_ += gap - 1;
            }
            break;
        default: return scan_word();
    }
    if (game_.stage != Stage::ended) ++at_;
}

void Splitter::close_variation() {
    if (--game_.depth == 0 && game_.has_result) game_.stage = Stage::after_result;
}

/// A game ends after its result, or where the move numbers start again.
void Splitter::scan_word() {
    const std::string_view text = ahead();
    if (text.front() != '*' && !at_word_start()) {
        ++at_;
    } else if (const auto mark = result_at(text)) {
        at_ += mark->length;
        if (game_.depth > 0) {
            // The `1)` of `0-1)` is no move number.
            if (window_[at_] != ')') return;
            ++at_;
            return close_variation();
        }
        game_.has_result = true;
        game_.stage = Stage::after_result;
    } else {
        // After a FEN, Black's first move may look like White's, so only a new line counts.
        const bool may_restart = game_.has_moves && game_.depth <= 0 &&
                                 ((game_.unique_tags & fen_tag_bit) == 0 || behind().ends_with('\n'));
        if (may_restart && starts_first_move(text) && !ends_in_item_number(behind())) {
            game_.stage = Stage::ended;
            return;
        }
        game_.has_moves = game_.has_moves || (text.front() == '1' && game_.depth <= 0);
        ++at_;
    }
}

/// Comments and variations after the result belong to its game, and so does the score said twice.
void Splitter::scan_after_result() {
    const std::string_view text = ahead();
    if (const auto mark = is_letter(text.front()) || text.front() == '[' ? std::nullopt : result_at(text)) {
        at_ += mark->length;
    } else {
        const bool opens_variation = text.front() == '(' && starts_variation(after_blanks(text.substr(1)));
        game_.stage = opens_variation ? Stage::moves : Stage::ended;
        game_.depth = 0;
    }
}

/// A comment that was never closed ends where a blank line and an Event tag show the next game.
void Splitter::scan_braces() {
    const std::string_view text{window_.data() + at_, scan_end_ - at_};
    const std::string_view comment = text.substr(0, text.find('}'));
    const std::size_t start = at_;
    const std::string_view previous{comment.data() - 1, comment.size()};  // The byte before each.
    for (std::size_t at = previous.find('\n'); at != std::string_view::npos;
         at = previous.find('\n', at + 1)) {
        at_ = start + at;
        if (!behind().ends_with("\n\n") || !starts_event_tag(ahead())) continue;
        game_.stage = Stage::ended;
        return;
    }
    at_ = start + comment.size();
    if (comment.size() == text.size()) return;
    ++at_;
    game_.inside = Inside::nothing;
}

bool Splitter::open_comment() {
    const char letter = window_[at_];
    if (letter == '{') game_.inside = Inside::braces;
    if (letter == ';' || (letter == '%' && behind().ends_with('\n'))) game_.inside = Inside::rest_of_line;
    if (game_.inside == Inside::nothing) return false;
    ++at_;
    return true;
}

}  // namespace ivory::formats::pgn
