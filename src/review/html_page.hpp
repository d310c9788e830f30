#pragma once

// Games as one page without scripts, to read and to print.

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>

#include "formats/game_tree.hpp"

namespace ivory::review {

enum class PageKind : std::uint8_t {
    lesson,  ///< The moves and notes, with a diagram at each blunder, arrow and diagram sign.
    quiz,    ///< Those diagrams first, as questions. The answers and the lesson follow on a new sheet.
};

/// A game that has a saved review gets its chart.
std::string html_page(std::span<const formats::GameTree> games, PageKind kind);

/// Whether a file starts as those pages do.
bool is_html_page(std::string_view first_bytes);

/// `.html` or `.htm`, in any letter case.
bool has_html_ending(const std::filesystem::path& file);

}  // namespace ivory::review
