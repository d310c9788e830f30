#pragma once

#include <string>
#include <string_view>

#include "chess/position.hpp"

namespace ivory::formats::pgn {

struct ReadMove {
    Move move;              ///< None for a pass.
    std::string warning{};  ///< If the text names another piece in standard SAN.
};

/// A move in a file: `english` is its plain form, and `written` is for messages. Throws Error with the cause.
ReadMove read_move(const Position& position, std::string_view english, std::string_view written);

}  // namespace ivory::formats::pgn
