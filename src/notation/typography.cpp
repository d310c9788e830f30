#include "notation/typography.hpp"

#include <algorithm>
#include <array>

#include "notation/encoding.hpp"

namespace ivory::notation {
namespace {

/// A range of characters. UTF-8 sorts as its code points do.
struct LookAlikes {
    std::string_view first;
    std::string_view last;
    char letter;
};

constexpr char invisible = PlainCharacter::invisible;

constexpr auto look_alikes = std::to_array<LookAlikes>({
    {"\xC2\x85", "\xC2\x85", ' '},
    {"\u00A0", "\u00A0", ' '},
    {"«", "«", '"'},
    {"\u00AD", "\u00AD", invisible},
    {"»", "»", '"'},
    {"×", "×", 'x'},
    {"\u1680", "\u1680", ' '},
    {"\u180E", "\u180E", invisible},
    {"\u2000", "\u200A", ' '},
    {"\u200B", "\xE2\x80\x8F", invisible},
    {"\u2010", "\u2015", '-'},
    {"‘", "‛", '\''},
    {"“", "‟", '"'},
    {"†", "†", '+'},
    {"‡", "‡", '#'},
    {"…", "…", '.'},
    {"\u2028", "\u2029", ' '},
    {"\xE2\x80\xAA", "\xE2\x80\xAE", invisible},
    {"\u202F", "\u202F", ' '},
    {"″", "″", '"'},
    {"\u2043", "\u2043", '-'},
    {"\u2044", "\u2044", '/'},
    {"\u205F", "\u205F", ' '},
    {"\u2060", "\u206F", invisible},
    {"\u2212", "\u2212", '-'},
    {"\u2236", "\u2236", ':'},
    {"\u3000", "\u3000", ' '},
    {"\uFE00", "\uFE0F", invisible},
    {"\uFE58", "\uFE58", '-'},
    {"\uFE63", "\uFE63", '-'},
    {"\uFEFF", "\uFEFF", invisible},
    {"\uFF0D", "\uFF0D", '-'},
});
static_assert(std::ranges::is_sorted(look_alikes, {}, &LookAlikes::last));

}  // namespace

PlainCharacter plain_non_ascii(std::string_view text) {
    const std::string_view character = first_character(text);
    const auto range = std::ranges::lower_bound(look_alikes, character, {}, &LookAlikes::last);
    const bool is_look_alike = range != look_alikes.end() && character >= range->first;
    return {is_look_alike ? range->letter : text.front(), character.size()};
}

}  // namespace ivory::notation
