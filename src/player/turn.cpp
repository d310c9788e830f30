#include "player/turn.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

#include "chess/rules.hpp"
#include "search/time_manager.hpp"

namespace ivory::player {
namespace {

search::Milliseconds time_since(search::TimePoint start) {
    return std::chrono::duration_cast<search::Milliseconds>(std::chrono::steady_clock::now() - start);
}

}  // namespace

bool Turn::must_stop() const {
    if (signals.stop) return true;
    const search::TimeBudget budget = search::time_budget(limits, game.position().men());
    if (signals.pondering || !budget.hard) return false;
    return std::chrono::steady_clock::now() - limits.start >=
           std::min(budget.soft.value_or(*budget.hard), *budget.hard);
}

search::Report Turn::report(std::vector<Move> moves, Score score, int depth, std::uint64_t nodes) const {
    search::Report result;
    search::Line& line = result.lines.emplace_back();
    line.score = score;
    line.depth = line.selective_depth = depth;
    line.moves = std::move(moves);
    result.nodes = nodes;
    result.elapsed = time_since(limits.start);
    return result;
}

search::Report Turn::report(Move move) const {
    Game after = game;
    after.play(move);
    return report({move}, -terminal_score(after, 1).value_or(material(after.position())), 1, 1);
}

Score material(const Position& position) {
    const Colour mover = position.side_to_move();
    int balance = 0;
    for (const PieceType type : all_piece_types) {
        balance += piece_value(type) * (position.count({mover, type}) - position.count({~mover, type}));
    }
    return Score{balance};
}

std::optional<Score> terminal_score(const Game& game, int ply) {
    const Ending ending = game.ending();
    if (ending == Ending::none) return std::nullopt;
    return ending == Ending::checkmate ? Score::mated_in(ply) : Score::draw();
}

}  // namespace ivory::player
