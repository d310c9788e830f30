#pragma once

// The languages whose piece letters are read in PGN.

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace ivory::formats {

enum class Language : std::uint8_t { english, german, french, spanish, italian, dutch };

/// Italian has the letters of Spanish.
inline constexpr std::array foreign_alphabets{Language::german, Language::french, Language::spanish,
                                              Language::dutch};

/// By its English name or its two-letter code, in any case. Throws Error, which lists the names.
Language parse_language(std::string_view name);

/// `German`.
std::string_view language_name(Language language);

/// Whether the move starts with a piece letter that English lacks, or promotes to one.
bool has_foreign_letter(std::string_view move);

/// The move with English piece letters, or nothing if it has a letter that the language lacks.
std::optional<std::string> in_english(std::string_view move, Language language);

}  // namespace ivory::formats
