#pragma once

// Telling a move from the signs that are joined to it, as in `Nf3+!N±`.

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "formats/game_tree.hpp"

namespace ivory::formats::pgn {

struct Word {
    std::size_t length = 0;    ///< Its bytes in the text.
    std::string plain{};       ///< Without typography or spaces.
    std::optional<Nag> nag{};  ///< Set if it is a sign. Anything else can only be meant as a move.
};

/// The move or the sign that starts the text. The signs after it are left for the next call.
Word word_at(std::string_view text);

/// Whether the text starts with something shaped like a move, in any language, legal or not.
bool starts_with_move(std::string_view text);

inline bool is_null_move(std::string_view plain) {
    return plain == "--" || plain == "Z0" || plain == "z0" || plain == "0000" || plain == "@@@@";
}

/// The length of `O-O` or `0 – 0 – 0`; otherwise 0.
std::size_t castling_length(std::string_view text);

}  // namespace ivory::formats::pgn
