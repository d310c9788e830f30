#pragma once

// What the PGN reader and writer must agree on.

#include <array>
#include <cstddef>
#include <string_view>

namespace ivory::formats::pgn {

/// In one game, with its variations. A ply takes a few bytes of text but hundreds in memory, so the limit
/// on a game's size is not enough. The rules allow no game of more than 18,000 plies.
inline constexpr std::size_t most_plies = 200'000;

struct RosterTag {
    std::string_view name;
    std::string_view unknown;  ///< The value when nothing is known.
};

/// The tags that every exported game starts with.
inline constexpr std::array<RosterTag, 7> seven_tag_roster{{{"Event", "?"},
                                                            {"Site", "?"},
                                                            {"Date", "????.??.??"},
                                                            {"Round", "?"},
                                                            {"White", "?"},
                                                            {"Black", "?"},
                                                            {"Result", "*"}}};

constexpr bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
constexpr bool is_upper(char letter) { return letter >= 'A' && letter <= 'Z'; }
constexpr bool is_lower(char letter) { return letter >= 'a' && letter <= 'z'; }
constexpr bool is_letter(char letter) { return is_upper(letter) || is_lower(letter); }
constexpr bool is_one_of(char letter, std::string_view letters) {
    return letters.find(letter) != std::string_view::npos;
}

constexpr bool is_tag_name_letter(char letter) {
    return is_letter(letter) || is_digit(letter) || is_one_of(letter, "_+#=:-");
}

}  // namespace ivory::formats::pgn
