#pragma once

// Ivory signs the notes that it adds to a move, so that a later review replaces those and no others:
// `[%ivory eval mark=4 text=14:9f3c01]`. A note that a person has edited no longer fits its signature.

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/game_tree.hpp"

namespace ivory::review {

struct Signature {
    bool has_evaluation = false;  ///< The move's `[%eval]` is Ivory's.
    bool is_best = false;         ///< The move was the search's own choice.
    std::optional<formats::Nag> mark{};
    std::string text{};  ///< The fingerprint of Ivory's comment, or empty.
    std::string line{};  ///< On the first move of Ivory's better line: the fingerprint of its moves.

    /// The command, or empty if there is nothing to sign.
    std::string command() const;
};

/// An empty one if the move has none.
Signature signature_in(const std::vector<std::string>& comments);
void erase_signature(std::vector<std::string>& comments);

std::string fingerprint_of(std::string_view text);
std::string fingerprint_of(std::span<const Move> moves);

/// The part of a comment that has that fingerprint, or empty. Programs wrap and join comments, so it may
/// stand among other words and be spaced differently.
std::string_view find_signed_text(std::string_view comment, std::string_view fingerprint);

}  // namespace ivory::review
