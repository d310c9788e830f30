#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "formats/game_record.hpp"

namespace ivory::formats::pgn {

struct Token {
    enum class Kind : std::uint8_t { end, tag, comment, nag, open, close, result, move };

    Kind kind = Kind::end;
    std::string_view text{};  ///< A tag's name, a comment's inside, a result or a move.
    std::string value{};      ///< A tag's.
    Nag nag{};
};

/// Cuts one game's text into tokens. It drops move numbers, and reads `!?`, `+-` and the like as nags.
class Tokenizer {
public:
    explicit Tokenizer(std::string_view text) : text_(text), rest_(text) {}

    /// Throws Error.
    Token next();

    /// Where the latest token starts in the text.
    std::size_t offset() const { return offset_; }

private:
    void pass_filler();
    std::string_view take(std::size_t length);
    Token take_tag();
    Token take_braces();
    Token take_nag();
    Token take_word();

    std::string_view text_;
    std::string_view rest_;
    std::size_t offset_ = 0;
};

}  // namespace ivory::formats::pgn
