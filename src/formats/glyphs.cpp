#include "formats/glyphs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "notation/words.hpp"

namespace ivory::formats {
namespace {

/// The numbers are the PGN standard's up to 139, and beyond that Scid's. Common fonts lack the signs for a
/// slight edge.
constexpr auto glyph_table = std::to_array<Glyph>({
    {Nag::good, GlyphKind::move, "!", "!", "Good move"},
    {Nag::mistake, GlyphKind::move, "?", "?", "Mistake"},
    {Nag::brilliant, GlyphKind::move, "!!", "!!", "Brilliant move"},
    {Nag::blunder, GlyphKind::move, "??", "??", "Blunder"},
    {Nag::interesting, GlyphKind::move, "!?", "!?", "Interesting move"},
    {Nag::dubious, GlyphKind::move, "?!", "?!", "Dubious move"},
    {Nag{18}, GlyphKind::position, "+-", "+−", "White is winning"},
    {Nag{16}, GlyphKind::position, "+/-", "±", "White is better"},
    {Nag{14}, GlyphKind::position, "+=", "+=", "White is slightly better"},
    {Nag{10}, GlyphKind::position, "=", "=", "Equal"},
    {Nag{13}, GlyphKind::position, "unclear", "∞", "Unclear"},
    {Nag{15}, GlyphKind::position, "=+", "=+", "Black is slightly better"},
    {Nag{17}, GlyphKind::position, "-/+", "∓", "Black is better"},
    {Nag{19}, GlyphKind::position, "-+", "−+", "Black is winning"},
    {Nag{7}, GlyphKind::remark, "forced", "□", "Only move"},
    {Nag{22}, GlyphKind::remark, "zugzwang", "⨀", "Zugzwang"},
    {Nag{36}, GlyphKind::remark, "initiative", "↑", "Initiative"},
    {Nag{40}, GlyphKind::remark, "attack", "→", "Attack"},
    {Nag{44}, GlyphKind::remark, "compensation", "=/∞", "Compensation"},
    {Nag{132}, GlyphKind::remark, "counterplay", "⇆", "Counterplay"},
    {Nag::novelty, GlyphKind::remark, "N", "N", "Novelty"},
    {Nag::diagram, GlyphKind::remark, "D", "D", "Diagram"},
});

/// Some numbers share a sign: the standard has a second for Black, or for a shade of the same meaning.
Nag with_same_sign(Nag nag) {
    const int number = static_cast<int>(nag);
    switch (number) {
        case 8:
        case 11:
        case 23:
        case 37:
        case 41:
        case 45:
        case 133: return static_cast<Nag>(number - 1);
        case 12:
        case 20:
        case 21: return static_cast<Nag>(number - 2);
        default: return nag;
    }
}

GlyphKind kind_of(Nag nag) {
    const Glyph* glyph = find_glyph(nag);
    return glyph != nullptr ? glyph->kind : GlyphKind::remark;
}

}  // namespace

std::span<const Glyph> glyphs() { return glyph_table; }

const Glyph* find_glyph(Nag nag) {
    for (const Glyph& glyph : glyph_table) {
        if (glyph.nag == with_same_sign(nag)) return &glyph;
    }
    return nullptr;
}

std::optional<Nag> parse_glyph(std::string_view text) {
    if (text == "+/=") return parse_glyph("+=");
    if (text == "=/+") return parse_glyph("=+");
    for (const Glyph& glyph : glyph_table) {
        if (notation::equal_ignoring_case(text, glyph.ascii) || text == glyph.symbol) return glyph.nag;
    }
    const auto number = text.starts_with('$') ? notation::parse_integer(text.substr(1)) : std::nullopt;
    if (!number || *number < 1 || *number > 255) return std::nullopt;
    return static_cast<Nag>(*number);
}

std::string glyph_text(std::span<const Nag> nags, bool unicode) {
    std::vector<Nag> in_order{nags.begin(), nags.end()};
    std::ranges::stable_sort(in_order, {}, kind_of);
    std::string text;
    for (const Nag nag : in_order) {
        if (!text.empty() || kind_of(nag) != GlyphKind::move) text += ' ';
        const Glyph* glyph = find_glyph(nag);
        text += glyph == nullptr ? fmt::format("${}", static_cast<int>(nag))
                                 : std::string{unicode ? glyph->symbol : glyph->ascii};
    }
    return text;
}

void set_glyph(std::vector<Nag>& nags, Nag nag) {
    const GlyphKind kind = kind_of(nag);
    std::erase_if(nags,
                  [&](Nag old) { return kind == GlyphKind::remark ? old == nag : kind_of(old) == kind; });
    nags.insert(kind == GlyphKind::move ? nags.begin() : nags.end(), nag);
}

}  // namespace ivory::formats
