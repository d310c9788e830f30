#include "console/commands/arguments.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <system_error>

#include "console/commands/table.hpp"
#include "console/context.hpp"
#include "notation/fen.hpp"
#include "notation/numbers.hpp"
#include "notation/typed_move.hpp"
#include "notation/typography.hpp"
#include "notation/words.hpp"
#include "platform/error.hpp"
#include "platform/paths.hpp"
#include "platform/terminal.hpp"

namespace ivory::console {

std::string with_plain_spaces(std::string_view line) {
    std::string plain;
    while (!line.empty() && !line.starts_with('"') && !line.starts_with('\'')) {
        const auto [letter, length] = notation::plain_character(line);
        plain += letter == ' ' && length > 1 ? " " : line.substr(0, length);
        line.remove_prefix(length);
    }
    return plain.append(line);
}

Words split_first(std::string_view line) {
    line = notation::trimmed(line);
    const std::size_t end =
        line.find_first_of("+-=") == 0 ? 1 : std::min(line.find_first_of(" \t"), line.size());
    return {line.substr(0, end), notation::trimmed(line.substr(end))};
}

int read_number(std::string_view word, int lowest, int highest, std::string_view what) {
    return static_cast<int>(notation::number_in_range(what, word, lowest, highest));
}

std::chrono::milliseconds read_duration(std::string_view word) {
    constexpr int day = 24 * 60 * 60 * 1000;
    return std::chrono::milliseconds{read_number(word, 1, day, "the time in milliseconds")};
}

int read_plies(std::string_view text) {
    return text.empty() ? 1 : read_number(text, 1, Position::max_counter, "the number of plies");
}

Colour read_colour(std::string_view command, std::string_view text) {
    for (const Colour colour : both_colours) {
        if (notation::equal_ignoring_case(text, name_of(colour))) return colour;
    }
    refuse_arguments(command);
}

Square read_square(std::string_view text) {
    if (const Square square = notation::parse_square(text)) return square;
    throw Error{fmt::format("{} is not a square; they run from a1 to h8", notation::excerpt(text))};
}

std::string unquoted(std::string_view text) {
    const bool is_quoted = text.size() > 1 && text.find_first_of("\"'") == 0 && text.back() == text.front();
    return std::string{is_quoted ? text.substr(1, text.size() - 2) : text};
}

Position read_fen(std::string_view text) { return notation::parse_fen(unquoted(text)); }

std::filesystem::path read_path(std::string_view word) {
    constexpr std::size_t longest = 4096;
    if (word.empty() || word.size() > longest || word.find('\0') != std::string_view::npos)
        throw Error{fmt::format("{} cannot be a file's name", notation::excerpt(word))};
    const std::string_view home = terminal::home_folder();
    const bool from_home = word.starts_with("~/") && !home.empty();
    const std::string name = from_home ? std::string{home}.append(word.substr(1)) : std::string{word};
    return path_named(name);
}

std::filesystem::path read_collection(Context& context, std::string_view word) {
    std::error_code absent;
    const std::filesystem::path file = read_path(word);
    const bool is_mine =
        notation::equal_ignoring_case(word, "mine") && !std::filesystem::exists(file, absent);
    return is_mine ? context.session.my_games() : file;
}

std::optional<bool> yes_or_no(std::string_view line) {
    const std::string word = notation::lower_case(line);
    if (word == "y" || word == "yes") return true;
    if (word == "n" || word == "no") return false;
    return std::nullopt;
}

}  // namespace ivory::console
