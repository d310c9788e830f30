#pragma once

// The signs that chess books print for PGN's numeric annotation glyphs.

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/game_tree.hpp"

namespace ivory::formats {

/// A move has at most one glyph about the move, and one about the position after it.
enum class GlyphKind : std::uint8_t { move, position, remark };

struct Glyph {
    Nag nag;
    GlyphKind kind;
    std::string_view ascii;   ///< As it is typed: `+/-`, or `zugzwang` where no sign is customary.
    std::string_view symbol;  ///< As it is printed: `±`.
    std::string_view meaning;
};

/// Those that can be set, kind by kind.
std::span<const Glyph> glyphs();
/// Null for a number without a sign.
const Glyph* find_glyph(Nag nag);
/// Reads either form, or a number such as `$18`.
std::optional<Nag> parse_glyph(std::string_view text);

/// What follows a move, such as `!? +-`. A glyph without a sign is written as `$44`.
std::string glyph_text(std::span<const Nag> nags, bool unicode);
/// Adds the glyph in place of any that it contradicts.
void set_glyph(std::vector<Nag>& nags, Nag nag);

}  // namespace ivory::formats
