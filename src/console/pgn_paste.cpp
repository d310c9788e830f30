#include "console/pgn_paste.hpp"

#include <algorithm>
#include <vector>

#include "formats/game_tree.hpp"
#include "notation/words.hpp"

namespace ivory::console {
namespace {

/// A result may be several words, as in `1 - 0`. A last `0-0` is more likely castling.
bool ends_with_result(std::string_view moves) {
    constexpr std::size_t most_words = 3;
    const std::vector<std::string_view> words = notation::split_words(moves);
    for (std::size_t count = 1; count <= std::min(most_words, words.size()); ++count) {
        const std::string_view tail =
            notation::trimmed(moves.substr(words[words.size() - count].data() - moves.data()));
        if (formats::parse_result(tail) && !(tail.starts_with('0') && tail.ends_with('0'))) return true;
    }
    return false;
}

}  // namespace

void PgnPaste::add(std::string_view line) {
    text_.append(line) += '\n';
    empty_lines_ = line.empty() ? empty_lines_ + 1 : 0;
    const std::string lowered = notation::lower_case(line);
    in_forum_marks_ = in_forum_marks_ || lowered.starts_with("[pgn]");
    const std::string moves = main_line_part(line);
    has_moves_ = has_moves_ || !notation::trimmed(moves).empty();
    has_ended_ = in_forum_marks_ ? lowered.find("[/pgn]") != std::string::npos : ends_with_result(moves);
}

bool PgnPaste::is_complete() const {
    if (text_.size() > formats::largest_game) return true;
    // So that Enter always leads back to the prompt in the end.
    constexpr int most_empty_lines = 4;
    const int enough = !has_moves_ || is_nested() ? most_empty_lines : has_tags_ ? 2 : 1;
    return (has_ended_ && !is_nested()) || empty_lines_ >= enough;
}

std::string PgnPaste::main_line_part(std::string_view line) {
    std::string part;
    bool in_tag = false;
    bool in_quotes = false;
    for (const char letter : line) {
        if (in_comment_) {
            in_comment_ = letter != '}';
        } else if (in_tag) {
            in_quotes = in_quotes != (letter == '"');
            in_tag = in_quotes || letter != ']';
        } else if (letter == ';') {
            break;
        } else if (letter == '{') {
            in_comment_ = true;
        } else if (letter == '[') {
            has_tags_ = in_tag = true;
        } else if (letter == '(') {
            ++open_variations_;
        } else if (open_variations_ == 0) {
            part += letter;
        } else if (letter == ')') {
            --open_variations_;
        }
    }
    return part;
}

}  // namespace ivory::console
