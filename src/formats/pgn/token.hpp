#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "formats/game_tree.hpp"

namespace ivory::formats::pgn {

/// What the tolerant tokenizer hands to the strict parser: one meaning, however it was spelled.
struct Token {
    enum class Kind : std::uint8_t { end, tag, comment, nag, open, close, result, number, move };

    Kind kind = Kind::end;
    std::string_view text{};  ///< A tag's name, a comment's inside, or else the token as it was written.
    /// A tag's value; or a move in English, with `--` for a null move, and empty if it has no English form.
    std::string value{};
    Nag nag{};
    Result result{};
    std::int64_t number = 0;
    bool may_be_moves = false;  ///< A comment whose `;` may only have parted two moves.
};

}  // namespace ivory::formats::pgn
