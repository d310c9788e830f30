#include "chess/game.hpp"

#include <algorithm>

#include "chess/rules.hpp"

namespace ivory {

void Game::play(Move move) {
    positions_.push_back(position().after(move));
    moves_.push_back(move);
}

void Game::undo() {
    assert(!moves_.empty());
    positions_.pop_back();
    moves_.pop_back();
}

Game Game::recent_at(std::size_t plies) const {
    const std::size_t first = plies - std::min<std::size_t>(plies, fifty_move_plies);
    Game recent{positions_[first]};
    for (const Move move : moves().subspan(first, plies - first)) recent.play(move);
    return recent;
}

int Game::occurrences() const {
    const std::size_t reversible = std::min<std::size_t>(position().halfmove_clock(), moves_.size());
    int count = 0;
    for (std::size_t back = 0; back <= reversible; back += 2) {
        if (positions_[moves_.size() - back].key() == position().key()) ++count;
    }
    return count;
}

Ending Game::ending() const {
    if (legal_moves(position()).empty()) return in_check(position()) ? Ending::checkmate : Ending::stalemate;
    return draw_by_rule();
}

Ending Game::draw_by_rule() const {
    if (position().has_insufficient_material()) return Ending::insufficient_material;
    if (position().halfmove_clock() >= fifty_move_plies) return Ending::fifty_moves;
    return occurrences() >= 3 ? Ending::repetition : Ending::none;
}

}  // namespace ivory
