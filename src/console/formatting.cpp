#include "console/formatting.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "chess/rules.hpp"
#include "notation/san.hpp"

namespace ivory::console {

std::string score_text(Score score) {
    if (score.is_mate()) return fmt::format("#{}", score.moves_to_mate());
    if (score.is_decisive()) return score.is_win() ? "+won" : "-lost";
    return pawns_text(score.value());
}

std::string pawns_text(int centipawns) { return fmt::format("{:+.2f}", centipawns / 100.0); }

std::string clock_text(std::chrono::milliseconds left) {
    const auto seconds = std::chrono::ceil<std::chrono::seconds>(left).count();
    if (seconds < 3600) return fmt::format("{}:{:02}", seconds / 60, seconds % 60);
    return fmt::format("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
}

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
