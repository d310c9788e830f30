#include "search/report.hpp"

#include <algorithm>

#include "eval/endgames.hpp"
#include "search/win_model.hpp"

namespace ivory::search {
namespace {

/// The part of a game that a repetition could still reach, which is cheaper to copy than the whole.
Game recent_part(const Game& game) {
    const std::size_t plies = std::min<std::size_t>(
        std::min(game.position().halfmove_clock(), fifty_move_plies), game.moves().size());
    Game recent{game.positions()[game.moves().size() - plies]};
    for (const Move move : game.moves().last(plies)) recent.play(move);
    return recent;
}

}  // namespace

Line for_display(Line line, const Game& game) {
    Game played = recent_part(game);
    std::size_t length = 0;
    Ending ending = Ending::none;
    while (length < line.moves.size() && ending == Ending::none) {
        played.play(line.moves[length++]);
        ending = length < line.moves.size() ? played.draw_by_rule() : played.ending();
    }
    line.moves.resize(length);

    const bool shows_mate =
        ending == Ending::checkmate && static_cast<int>(length) == line.value.plies_to_mate();
    if (line.value.is_mate() && line.bound == Bound::exact && !shows_mate) {
        line.bound = line.value.is_win() ? Bound::lower : Bound::upper;
    }
    const bool ends_in_draw =
        ending != Ending::none
            ? ending != Ending::checkmate
            : line.value == Value::draw() && eval::known_endgame_value(played.position()) == Value::draw();
    line.is_draw |= ends_in_draw && line.bound == Bound::exact && !line.value.is_decisive();
    line.score = to_centipawns(line.value, game.position());
    return line;
}

}  // namespace ivory::search
