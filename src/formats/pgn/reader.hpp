#pragma once

#include <cstddef>
#include <cstdint>
#include <istream>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "formats/game_tree.hpp"
#include "formats/options.hpp"
#include "formats/pgn/tolerant/tokenizer.hpp"
#include "formats/text_reader.hpp"

namespace ivory::formats {

/// Goes through a PGN collection of any size, holding little more than one game: bytes become text, text
/// becomes tokens, and the tokens of a game that is asked for become its tree.
///
///     while (reader.next_game()) use(reader.read());
class PgnReader {
public:
    /// `name` stands for the stream in messages.
    PgnReader(std::istream& in, std::string name, const ReadOptions& options = {})
        : in_(in), source_(in, options.encoding), name_(std::move(name)), language_(options.language) {}

    /// Moves on to the next game; false if there is none. After an Error from here, the reader is spent.
    bool next_game();
    /// The number of the current game, from 1.
    std::int64_t game_number() const { return game_number_; }

    /// An Error reads `NAME:LINE: cause`, and concerns this game alone.
    GameTree read();
    /// The tags, up to any damage, without checking the moves. A missing Result is taken from the game's end.
    std::vector<Tag> read_tags() const;

    /// What the user should be told of the latest next_game and read, as `NAME:LINE: cause`.
    std::vector<std::string> take_warnings();

    /// The current game as UTF-8, whether or not it can be read. It is valid until the next game.
    std::string_view text() const { return text_; }
    /// What lies between the game before and this one, or the end of the file.
    std::string_view text_before() const { return text_before_; }

private:
    void read_more();
    Error error_at(const char* place, std::string_view cause) const;

    std::istream& in_;
    TextReader source_;
    std::string name_;
    std::optional<Language> language_;
    std::string window_;
    std::size_t start_ = 0;  ///< Of `text_before_` in the window.
    std::int64_t line_ = 1;  ///< That it starts on.
    std::string_view text_before_;
    std::string_view text_;
    std::vector<pgn::Token> tokens_;
    std::vector<std::string> warnings_;
    std::int64_t game_number_ = 0;
    bool source_ended_ = false;
    bool has_named_encoding_ = false;
};

/// Whether a line starts as PGN does: with a tag, a forum's `[pgn]` or a numbered move.
bool looks_like_pgn(std::string_view line);

}  // namespace ivory::formats
