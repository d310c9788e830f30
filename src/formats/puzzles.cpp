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

PuzzleReader::PuzzleReader(std::istream& in, std::string name)
    : lines_(in), name_(std::move(name)), columns_{"PuzzleId",        "FEN",        "Moves",   "Rating",
                                                   "RatingDeviation", "Popularity", "NbPlays", "Themes",
                                                   "GameUrl",         "OpeningTags"} {}

bool PuzzleReader::next_puzzle() {
    while (std::optional<std::string> line = lines_.next()) {
        row_ = std::move(*line);
        const std::size_t first_separator = row_.find_first_of(",;\t");
        if (notation::trimmed(row_).empty() || row_.starts_with("sep=")) continue;
        const bool is_first = separator_ == 0;
        if (is_first) separator_ = first_separator == std::string::npos ? ',' : row_[first_separator];
        split_row();
        if (!is_first || !take_heading()) return true;
    }
    return false;
}

/// No cell of Lichess's holds a separator, so quotes only wrap.
void PuzzleReader::split_row() {
    cells_.clear();
    for (std::size_t start = 0; start <= row_.size();) {
        const std::size_t end = std::min(row_.find(separator_, start), row_.size());
        std::string_view text = notation::trimmed(std::string_view{row_}.substr(start, end - start));
        if (text.size() >= 2 && text.starts_with('"') && text.ends_with('"'))
            text = text.substr(1, text.size() - 2);
        cells_.push_back(text);
        start = end + 1;
    }
}

bool PuzzleReader::take_heading() {
    const bool holds_fen = std::ranges::count(row_, '/') >= 7;
    if (holds_fen) return false;
    columns_.assign(cells_.begin(), cells_.end());
    if (cell("FEN").empty() || cell("Moves").empty())
        throw located_error(name_, lines_.line_number(), "a file of puzzles needs the columns FEN and Moves");
    return true;
}

std::string_view PuzzleReader::cell(std::string_view column) const {
    for (std::size_t at = 0; at < std::min(columns_.size(), cells_.size()); ++at) {
        if (notation::equal_ignoring_case(columns_[at], column)) return cells_[at];
    }
    return {};
}

std::optional<int> PuzzleReader::rating() const {
    const std::optional<std::int64_t> number = notation::parse_integer(cell("Rating"));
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
