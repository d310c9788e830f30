#include "console/formatting.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "chess/rules.hpp"
#include "notation/san.hpp"

namespace ivory::console {

std::string moves_text(const Position& position, std::span<const Move> moves) {
    std::vector<std::string> names;
    for (const Move move : moves) names.push_back(notation::to_san(position, move));
    std::ranges::sort(names);
    return fmt::format("{}", fmt::join(names, " "));
}

std::vector<Move> moves_from(const Position& position, Square from) {
    std::vector<Move> moves;
    for (const Move move : legal_moves(position))
        if (move.from() == from) moves.push_back(move);
    return moves;
}

}  // namespace ivory::console
