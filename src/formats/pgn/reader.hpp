#pragma once

#include <cstdint>
#include <functional>
#include <istream>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "formats/game_tree.hpp"
#include "formats/options.hpp"
#include "formats/pgn/tolerant/splitter.hpp"

namespace ivory::formats {

/// Goes through a PGN collection of any size, holding one game at most. A game that is not read costs
/// little more than its bytes do.
///
///     while (reader.next_game()) use(reader.read());
///
/// All that forgives people's spellings is in tolerant/, in front of the strict grammar in parser.cpp.
class PgnReader {
public:
    /// `name` stands for the stream in messages.
    PgnReader(std::istream& in, std::string name, const ReadOptions& options = {})
        : splitter_(in, options.encoding), name_(std::move(name)), language_(options.language) {}

    /// Moves on to the next game; false if there is none. After an Error from here, the reader is spent.
    bool next_game();

    /// The number of the current game, from 1.
    std::int64_t game_number() const { return game_number_; }

    /// An Error reads `NAME:LINE: cause`, and concerns this game alone.
    GameTree read();

    /// The tags, up to any damage, without checking the moves. A missing Result is taken from the game's end.
    std::vector<Tag> read_tags();

    /// What the user should be told of the latest next_game and read, as `NAME:LINE: cause`.
    std::vector<std::string> take_warnings() { return std::exchange(warnings_, {}); }

    /// Hands over the current game's text as UTF-8, in pieces, whether or not it could be read.
    void copy_text(const std::function<void(std::string_view)>& sink);

private:
    bool gather_text();
    Error error_at(std::size_t offset, std::string_view cause) const;

    pgn::Splitter splitter_;
    std::string name_;
    std::optional<Language> language_;
    std::string text_;
    std::vector<std::string> warnings_;
    std::int64_t game_number_ = 0;
    std::int64_t first_line_ = 1;
};

/// Whether a line starts as PGN does: with a tag, a forum's `[pgn]` or a numbered move.
bool looks_like_pgn(std::string_view line);

}  // namespace ivory::formats
