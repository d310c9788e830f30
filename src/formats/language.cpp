#include "formats/language.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "formats/pgn/syntax.hpp"
#include "notation/letters.hpp"
#include "notation/words.hpp"
#include "platform/error.hpp"

namespace ivory::formats {
namespace {

using pgn::is_one_of;
using pgn::is_upper;

struct Alphabet {
    std::string_view name;
    std::string_view code;
    std::string_view letters;  ///< King, queen, rook, bishop and knight.
};

constexpr auto alphabets = std::to_array<Alphabet>({{"English", "en", "KQRBN"},
                                                    {"German", "de", "KDTLS"},
                                                    {"French", "fr", "RDTFC"},
                                                    {"Spanish", "es", "RDTAC"},
                                                    {"Italian", "it", "RDTAC"},
                                                    {"Dutch", "nl", "KDTLP"}});

const Alphabet& alphabet_of(Language language) { return alphabets[static_cast<std::size_t>(language)]; }

bool is_piece_letter(char letter) {
    return std::ranges::any_of(alphabets,
                               [letter](const Alphabet& known) { return is_one_of(letter, known.letters); });
}

/// Whether a piece is named here: the mover, before a square, or the new piece after one.
bool names_piece(std::string_view move, std::size_t place) {
    if (!is_upper(move[place]) || !is_piece_letter(move[place])) return false;
    const auto has_square = [](std::string_view text) {
        for (; text.size() >= 2; text.remove_prefix(1)) {
            if (notation::square_from_name(text.substr(0, 2))) return true;
        }
        return false;
    };
    if (place == 0) return has_square(move.substr(1));
    return is_one_of(move[place - 1], "18=/(") && !has_square(move.substr(place));
}

}  // namespace

Language parse_language(std::string_view name) {
    std::string names;
    for (std::size_t place = 0; place < alphabets.size(); ++place) {
        const Alphabet& known = alphabets[place];
        if (notation::equal_ignoring_case(name, known.name) ||
            notation::equal_ignoring_case(name, known.code))
            return static_cast<Language>(place);
        names += fmt::format("{}{}", place == 0 ? "" : ", ", notation::lower_case(known.name));
    }
    throw Error(fmt::format("there is no language {}; choose from {}", notation::excerpt(name), names));
}

std::string_view language_name(Language language) { return alphabet_of(language).name; }

bool has_foreign_letter(std::string_view move) {
    for (std::size_t place = 0; place < move.size(); ++place) {
        if (names_piece(move, place) && !is_one_of(move[place], alphabet_of(Language::english).letters))
            return true;
    }
    return false;
}

std::optional<std::string> in_english(std::string_view move, Language language) {
    std::string english{move};
    for (std::size_t place = 0; language != Language::english && place < move.size(); ++place) {
        if (!names_piece(move, place)) continue;
        const std::size_t piece = alphabet_of(language).letters.find(move[place]);
        if (piece == std::string_view::npos) return std::nullopt;
        english[place] = alphabet_of(Language::english).letters[piece];
    }
    return english;
}

}  // namespace ivory::formats
