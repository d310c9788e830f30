#pragma once

// A file with a FEN or an EPD record on each line, which loads as games without moves.

#include <cstdint>
#include <istream>
#include <string>
#include <string_view>
#include <vector>

#include "formats/game_tree.hpp"
#include "formats/options.hpp"

namespace ivory::formats {

struct EpdLine {
    std::int64_t number = 0;
    std::string text;
};

/// The lines that are no comments, if the first two of them (or the only one) start with a board. Otherwise
/// none, and the stream is back at its start. Throws Error past 64 MiB.
std::vector<EpdLine> position_lines(std::istream& in, std::string_view name, const ReadOptions& options);

/// The `id` becomes the event, and the other operations a comment. Throws a located Error.
GameTree game_from(const EpdLine& line, std::string_view name);

}  // namespace ivory::formats
