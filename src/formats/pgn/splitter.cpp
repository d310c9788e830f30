#include "formats/pgn/splitter.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "formats/game_record.hpp"
#include "formats/pgn/syntax.hpp"
#include "notation/typed_move.hpp"
#include "platform/error.hpp"

namespace ivory::formats::pgn {
namespace {

/// The only characters among the moves that bear on where a game ends.
constexpr auto shapes_game = [] {
    std::array<bool, 256> table{};
    for (const unsigned char letter : std::string_view{"{;%[()*-"}) table[letter] = true;
    return table;
}();

bool starts_game(std::string_view text) {
    if (text.starts_with('[') || text.starts_with('{')) return true;
    const std::string_view after_number = without_leading(text, digits);
    if (after_number.size() < text.size() && after_number.starts_with('.')) return true;
    return notation::looks_like_move(first_word(without_leading(after_number, " ")));
}

}  // namespace

bool Splitter::next_game() {
    while (!next_part().empty()) {
    }
    bool in_prose = false;
    for (std::size_t passed = 0; slide_window(); ++passed) {
        if (passed > largest_game) throw Error("there is no game in 16 MiB of text");
        const std::string_view text = ahead().substr(0, reach);
        if (const std::size_t blank = blank_length(text)) {
            in_prose = in_prose && text.front() != '\n';
            at_ += blank;
        } else if (in_prose ? starts_event_tag(text) : starts_game(text)) {
            stage_ = Stage::tags;
            inside_ = Inside::nothing;
            depth_ = 0;
            has_event_ = false;
            return true;
        } else {
            in_prose = true;
            ++at_;
        }
    }
    return false;
}

std::string_view Splitter::next_part() {
    if (stage_ == Stage::ended || !slide_window()) return {};
    const std::size_t first = at_;
    while (at_ < scan_end_ && stage_ != Stage::ended) scan();
    return {window_.data() + first, at_ - first};
}

std::int64_t Splitter::line() {
    line_ += std::count(window_.data() + lines_counted_to_, window_.data() + at_, '\n');
    lines_counted_to_ = at_;
    return line_;
}

/// Makes sure of something to scan, with `reach` bytes on either side of it. False at the end of the text.
bool Splitter::slide_window() {
    if (at_ < scan_end_) return true;
    line();
    window_.erase(0, at_ - reach);
    at_ = lines_counted_to_ = reach;
    while (!text_ended_ && ahead().size() < 2 * reach) {
        const std::string_view piece = text_.read();
        text_ended_ = piece.empty();
        window_ += piece;
    }
    scan_end_ = window_.size() - (text_ended_ ? 0 : reach);
    return at_ < scan_end_;
}

/// False if the window ran out first.
template <typename Predicate>
bool Splitter::advance_to(Predicate stops) {
    at_ = std::find_if(window_.data() + at_, window_.data() + scan_end_, stops) - window_.data();
    return at_ < scan_end_;
}

void Splitter::scan() {
    switch (inside_) {
        case Inside::tag_name: return scan_tag_name();
        case Inside::tag_value: return scan_tag_value();
        case Inside::braces: return scan_braces();
        case Inside::rest_of_line:
            if (advance_to([](char letter) { return letter == '\n'; })) inside_ = Inside::nothing;
            return;
        case Inside::nothing: break;
    }
    if (stage_ == Stage::tags) return scan_tags();
    if (stage_ == Stage::moves) return scan_moves();
    scan_after_result();
}

void Splitter::scan_tags() {
    if (pass_blank_or_open_comment()) return;
    if (window_[at_] != '[') {
        stage_ = Stage::moves;
        return;
    }
    if (starts_event_tag(ahead().substr(0, reach)) && std::exchange(has_event_, true)) {
        stage_ = Stage::ended;
        return;
    }
    inside_ = Inside::tag_name;
}

void Splitter::scan_moves() {
    if (!advance_to([](unsigned char letter) { return shapes_game[letter]; })) return;
    if (pass_blank_or_open_comment()) return;
    if (depth_ <= 0 && pass_result()) {
        stage_ = Stage::after_result;
    } else if (!name_of_tag(ahead().substr(0, reach)).empty()) {
        stage_ = Stage::ended;
    } else {
        if (window_[at_] == '(') ++depth_;
        if (window_[at_] == ')') --depth_;
        ++at_;
    }
}

/// Comments after the result belong to its game, and so does the result said twice.
void Splitter::scan_after_result() {
    if (pass_blank_or_open_comment()) return;
    const std::string_view word = window_[at_] == '*' ? "*" : first_word(ahead().substr(0, reach));
    if (parse_result(word)) {
        at_ += word.size();
    } else {
        stage_ = Stage::ended;
    }
}

void Splitter::scan_tag_name() {
    if (!advance_to([](char letter) { return letter == '"' || letter == ']' || letter == '\n'; })) return;
    inside_ = window_[at_++] == '"' ? Inside::tag_value : Inside::nothing;
}

void Splitter::scan_tag_value() {
    if (!advance_to([](char letter) { return letter == '"' || letter == '\\' || letter == '\n'; })) return;
    if (window_[at_] == '\n') {
        inside_ = Inside::nothing;
    } else if (closes_tag_value(ahead())) {
        at_ += ahead().find(']') + 1;
        inside_ = Inside::nothing;
    } else {
        at_ += starts_with_escape(ahead()) ? 2 : 1;
    }
}

/// A comment that was never closed ends where a blank line and an Event tag show the next game.
void Splitter::scan_braces() {
    if (!advance_to([](char letter) { return letter == '}' || letter == '['; })) return;
    if (behind().ends_with("\n\n") && starts_event_tag(ahead().substr(0, reach))) {
        stage_ = Stage::ended;
    } else if (window_[at_++] == '}') {
        inside_ = Inside::nothing;
    }
}

bool Splitter::pass_blank_or_open_comment() {
    const char letter = window_[at_];
    if (letter == '{') inside_ = Inside::braces;
    if (letter == ';' || (letter == '%' && behind().ends_with('\n'))) inside_ = Inside::rest_of_line;
    const std::size_t length = inside_ == Inside::nothing ? blank_length(ahead()) : 1;
    at_ += length;
    return length > 0;
}

/// A result is recognised at its star or its dash, which are rarer than its digits.
bool Splitter::pass_result() {
    using Halves = std::pair<std::string_view, std::string_view>;
    for (const auto& [before, rest] :
         {Halves{"", "*"}, {"1", "-0"}, {"0", "-1"}, {"1/2", "-1/2"}, {"½", "-½"}}) {
        if (!ahead().starts_with(rest) || !behind().ends_with(before)) continue;
        at_ += rest.size();
        return true;
    }
    return false;
}

}  // namespace ivory::formats::pgn
