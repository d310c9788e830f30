#pragma once

// What the PGN reader and writer must agree on.

#include <algorithm>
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
    return std::ranges::find(letters, letter) != letters.end();
}

constexpr bool is_tag_name_letter(char letter) {
    return is_letter(letter) || is_digit(letter) || is_one_of(letter, "_+#=:-");
}

/// A bit for each tag that a game has only once, the seven tag roster and `FEN`, in any case; otherwise 0.
constexpr unsigned unique_tag_bit(std::string_view name) {
    const auto is = [name](std::string_view known) {
        return std::ranges::equal(name, known,
                                  [](char one, char other) { return (one | 0x20) == (other | 0x20); });
    };
    for (std::size_t place = 0; place < seven_tag_roster.size(); ++place) {
        if (is(seven_tag_roster[place].name)) return 1U << place;
    }
    return is("FEN") ? 1U << seven_tag_roster.size() : 0;
}

inline constexpr unsigned event_tag_bit = unique_tag_bit("Event");
inline constexpr unsigned fen_tag_bit = unique_tag_bit("FEN");

}  // namespace ivory::formats::pgn
