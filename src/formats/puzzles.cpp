#include "formats/puzzles.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "notation/fen.hpp"
#include "notation/uci_move.hpp"
#include "notation/words.hpp"
#include "platform/error.hpp"

namespace ivory::formats {
namespace {

constexpr std::string_view separators = ",;\t";
constexpr std::string_view no_break_space = "\u00A0";

}  // namespace

PuzzleReader::PuzzleReader(std::istream& in, std::string name)
    : lines_(in), name_(std::move(name)), columns_{"PuzzleId",        "FEN",        "Moves",   "Rating",
                                                   "RatingDeviation", "Popularity", "NbPlays", "Themes",
                                                   "GameUrl",         "OpeningTags"} {}

bool PuzzleReader::next_puzzle() {
    constexpr std::int64_t most_lines_before_heading = 100;
    while (std::optional<std::string> line = lines_.next()) {
        row_ = std::move(*line);
        for (std::size_t at = row_.find(no_break_space); at != std::string::npos;
             at = row_.find(no_break_space, at))
            row_.replace(at, no_break_space.size(), " ");
        const bool holds_fen = std::ranges::count(row_, '/') >= 7;
        const bool is_first = separator_ == 0;
        if (is_first)
            separator_ =
                std::ranges::max(separators, {}, [this](char one) { return std::ranges::count(row_, one); });
        split_row();
        if (holds_fen || (!is_first && row_.find_first_not_of(",;\t `") != std::string::npos)) return true;
        if (!is_first || take_heading()) continue;
        separator_ = 0;
        if (lines_.line_number() > most_lines_before_heading) break;
    }
    if (separator_ == 0)
        throw Error{name_ + " is not a file of puzzles, which needs the columns FEN and Moves"};
    return false;
}

void PuzzleReader::split_row() {
    cells_.clear();
    for (std::size_t start = 0; start <= row_.size();) {
        const std::size_t quote = row_[start] == '"' ? row_.find('"', start + 1) : start;
        const std::size_t end = std::min(row_.find(separator_, quote), row_.size());
        std::string_view text = notation::trimmed(std::string_view{row_}.substr(start, end - start));
        if (text.size() >= 2 && text.starts_with('"') && text.ends_with('"'))
            text = text.substr(1, text.size() - 2);
        cells_.push_back(text);
        start = end + 1;
    }
}

bool PuzzleReader::take_heading() {
    const auto has = [this](std::string_view column) {
        return std::ranges::any_of(
            cells_, [column](std::string_view text) { return notation::equal_ignoring_case(text, column); });
    };
    if (!has("FEN") || !has("Moves")) return false;
    columns_.assign(cells_.begin(), cells_.end());
    return true;
}

std::string_view PuzzleReader::cell(std::string_view column) const {
    for (std::size_t at = 0; at < std::min(columns_.size(), cells_.size()); ++at) {
        if (notation::equal_ignoring_case(columns_[at], column)) return cells_[at];
    }
    return {};
}

std::optional<int> PuzzleReader::rating() const {
    std::string text{cell("Rating")};
    // A spreadsheet may write 1852 as 1,852, 1.852 or 1 852.
    if (text.size() == 5 && std::string_view{",. '"}.find(text[1]) != std::string_view::npos)
        text.erase(1, 1);
    const std::optional<double> number = notation::parse_decimal(text);
    if (!number || *number < 0 || *number > 9999) return std::nullopt;
    return static_cast<int>(*number);
}

Game PuzzleReader::game() const try {
    Game game{notation::parse_fen(cell("FEN"))};
    for (const std::string_view word : notation::split_words(cell("Moves"))) {
        const Move move = notation::find_uci_move(game.position(), word);
        if (!move) throw Error{notation::excerpt(word) + " is not a legal move"};
        game.play(move);
    }
    if (game.moves().size() < 2) throw Error{"a puzzle needs the opponent's move and an answer"};
    return game;
} catch (const Error& fault) {
    throw located_error(name_, lines_.line_number(), fault.what());
}

}  // namespace ivory::formats
