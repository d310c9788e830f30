#pragma once

#include <cstdint>
#include <functional>
#include <istream>
#include <string>
#include <string_view>

#include "formats/game_record.hpp"
#include "formats/pgn/splitter.hpp"

namespace ivory::formats {

/// Goes through a PGN collection of any size, holding one game at most. A game that is not read costs
/// little more than its bytes do.
///
///     while (reader.next_game()) use(reader.read());
class PgnReader {
public:
    /// `name` stands for the stream in errors.
    PgnReader(std::istream& in, std::string name) : splitter_(in), name_(std::move(name)) {}

    /// Moves on to the next game; false if there is none. After an Error from here, the reader is spent.
    bool next_game();

    /// The number of the current game, from 1.
    std::int64_t game_number() const { return game_number_; }

    /// An Error reads `NAME:LINE: cause`, and concerns this game alone.
    GameRecord read();

    /// Hands over the current game's text as UTF-8, in pieces, whether or not it could be read.
    void copy_text(const std::function<void(std::string_view)>& sink);

private:
    bool gather_text();

    pgn::Splitter splitter_;
    std::string name_;
    std::string text_;
    std::int64_t game_number_ = 0;
    std::int64_t first_line_ = 1;
};

}  // namespace ivory::formats
