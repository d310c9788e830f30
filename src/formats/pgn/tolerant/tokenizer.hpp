#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "formats/game_tree.hpp"

namespace ivory::formats::pgn {

struct Token {
    /// An `escape` is a `%` line. `damage` is a brace without its partner, or a `$` without a glyph's number.
    /// A `move` is any word that is nothing else.
    enum class Kind : std::uint8_t {
        tag,
        comment,
        escape,
        forum_mark,
        end,
        damage,
        nag,
        open,
        close,
        result,
        number,
        move
    };

    Kind kind = Kind::end;
    std::string_view text{};  ///< As it was written.
    int number = 0;
    std::uint8_t dots = 0;  ///< After a number.
    Nag nag{};
    Result result{};
    bool is_plain = false;  ///< A move in ASCII, with no capital but an English piece's.

    /// False for what may stand among the tags.
    bool is_movetext() const { return kind > Kind::forum_mark; }
};

/// Cuts text, as people write it, into tokens. It knows nothing of games or positions, and never fails.
class Tokenizer {
public:
    explicit Tokenizer(std::string_view text) : text_(text), rest_(text) {}

    Token next();

    /// How much of the text the tokens so far depend on, but for the few hundred bytes after the last.
    std::size_t horizon() const { return std::max(horizon_, text_.size() - rest_.size()); }

private:
    std::string_view advance(std::size_t length);
    Token take_braces();
    Token take_other();

    std::string_view text_;
    std::string_view rest_;
    std::size_t horizon_ = 0;
};

}  // namespace ivory::formats::pgn
