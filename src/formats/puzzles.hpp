#pragma once

// Lichess's puzzles, in the CSV of database.lichess.org.

#include <istream>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "chess/game.hpp"
#include "formats/text_reader.hpp"

namespace ivory::formats {

/// Goes through a file of any size, row by row. Columns are found by the heading, and without one are in
/// Lichess's order. A spreadsheet's title rows, semicolons, tabs and quotes are read too.
class PuzzleReader {
public:
    /// `name` stands for the stream in messages.
    PuzzleReader(std::istream& in, std::string name);

    /// Moves on to the next row; false if there is none. Throws Error for a file of something else.
    bool next_puzzle();

    // Each is empty if the row or the file lacks it, and lasts until the next row.
    std::string_view id() const { return cell("PuzzleId"); }
    std::string_view themes() const { return cell("Themes"); }
    std::string_view openings() const { return cell("OpeningTags"); }
    std::optional<int> rating() const;

    /// The opponent's mistake, then the solution. An Error reads `NAME:LINE: cause`, and concerns this row
    /// alone.
    Game game() const;

private:
    std::string_view cell(std::string_view column) const;
    void split_row();
    bool take_heading();

    LineReader lines_;
    std::string name_;
    std::vector<std::string> columns_;
    char separator_ = 0;
    std::string row_;
    std::vector<std::string_view> cells_;
};

}  // namespace ivory::formats
