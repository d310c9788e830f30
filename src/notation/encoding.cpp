#include "notation/encoding.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace ivory::notation {
namespace {

struct Character {
    char32_t code_point;
    std::size_t length;
};

Character from_windows_1252(unsigned char byte) {
    // Only these 32 differ from Latin-1. The five that have no meaning become the replacement character.
    constexpr std::u32string_view upper_controls =
        U"€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ";
    static_assert(upper_controls.size() == 32);
    return {byte < 0xA0 ? upper_controls[byte - 0x80] : byte, 1};
}

Character first_character(std::string_view bytes) {
    const auto lead = static_cast<unsigned char>(bytes.front());
    if (lead < 0x80) return {lead, 1};
    const auto length = static_cast<std::size_t>(std::countl_one(lead));
    if (length < 2 || length > 4 || length > bytes.size()) return from_windows_1252(lead);

    char32_t code_point = lead & (0x7FU >> length);
    for (const char follower : bytes.substr(1, length - 1)) {
        if ((follower & 0xC0) != 0x80) return from_windows_1252(lead);
        code_point = code_point << 6 | (follower & 0x3F);
    }
    constexpr std::array<char32_t, 5> least_of_length{0, 0, 0x80, 0x800, 0x10000};
    const bool is_surrogate = code_point >= 0xD800 && code_point <= 0xDFFF;
    if (code_point < least_of_length[length] || code_point > 0x10FFFF || is_surrogate) {
        return from_windows_1252(lead);
    }
    return {code_point, length};
}

char32_t harmless(char32_t code_point) {
    const auto within = [code_point](char32_t first, char32_t last) {
        return code_point >= first && code_point <= last;
    };
    if (within('\t', '\r') || within(0x2028, 0x2029)) return ' ';
    const bool reorders = within(0x202A, 0x202E) || within(0x2066, 0x2069);
    return code_point < ' ' || within(0x7F, 0x9F) || reorders ? '?' : code_point;
}

std::string transcribe(std::string_view bytes, char32_t (*substitute)(char32_t)) {
    std::string text;
    text.reserve(bytes.size());
    while (!bytes.empty()) {
        const Character character = first_character(bytes);
        append_utf8(text, substitute(character.code_point));
        bytes.remove_prefix(character.length);
    }
    return text;
}

}  // namespace

std::string to_utf8(std::string_view bytes) {
    if (std::ranges::all_of(bytes, [](unsigned char byte) { return byte < 0x80; })) return std::string{bytes};
    return transcribe(bytes, [](char32_t code_point) { return code_point; });
}

std::string terminal_safe(std::string_view text) { return transcribe(text, harmless); }

std::string terminal_safe_lines(std::string_view text) {
    return transcribe(
        text, [](char32_t code_point) { return code_point == '\n' ? code_point : harmless(code_point); });
}

void append_utf8(std::string& text, char32_t code_point) {
    constexpr std::array<char32_t, 3> first_needing_more{0x80, 0x800, 0x10000};
    constexpr std::array<char32_t, 4> lead_bits{0x00, 0xC0, 0xE0, 0xF0};
    std::size_t followers = 0;
    while (followers < 3 && code_point >= first_needing_more[followers]) ++followers;
    text += static_cast<char>(lead_bits[followers] | code_point >> 6 * followers);
    while (followers-- > 0) text += static_cast<char>(0x80 | (code_point >> 6 * followers & 0x3F));
}

}  // namespace ivory::notation
