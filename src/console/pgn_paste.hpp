#pragma once

#include <string>
#include <string_view>

namespace ivory::console {

/// Gathers the lines of a pasted game, and tells when it is whole: at its result, or else at an empty line
/// after its moves. With tags it takes two empty lines, since some programs put one among the moves.
class PgnPaste {
public:
    void add(std::string_view line);
    bool is_complete() const;
    /// Whether the next line is inside a comment or a variation, whatever it looks like.
    bool is_nested() const { return in_comment_ || open_variations_ > 0; }
    const std::string& text() const { return text_; }

private:
    /// The part of a line that is outside tags, comments and variations.
    std::string main_line_part(std::string_view line);

    std::string text_;
    bool in_comment_ = false;
    int open_variations_ = 0;
    bool in_forum_marks_ = false;
    bool has_tags_ = false;
    bool has_moves_ = false;
    bool has_ended_ = false;
    int empty_lines_ = 0;
};

}  // namespace ivory::console
