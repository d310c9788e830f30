#pragma once

#include "chess/game.hpp"
#include "chess/tier_rules.hpp"
#include "search/node.hpp"

namespace ivory::search::IVORY_TIER {

/// Repetition detection: the keys of the game's last positions, then of the search stack's, indexed by ply.
/// Within the tree one repetition counts as a draw, since it could be played again. A position of the game
/// counts only if it has already stood twice, so the keys of the others are left zero.
class KeyHistory {
public:
    /// Returns how many plies before the root a repetition could lie.
    int set_root(const Game& game) {
        const std::span<const Position> past = game.positions();
        const int reversible_plies =
            std::min({past.back().halfmove_clock(), fifty_move_plies, static_cast<int>(past.size()) - 1});
        const auto key_before = [&](int plies) { return past[past.size() - 1 - plies].key(); };
        for (int plies = 0; plies <= reversible_plies; ++plies) {
            set(-plies, 0);
            for (int earlier = plies + 4; earlier <= reversible_plies; earlier += 2) {
                if (key_before(earlier) == key_before(plies)) set(-plies, key_before(plies));
            }
        }
        return reversible_plies;
    }

    void set(int ply, Key key) { keys_[fifty_move_plies + ply] = key; }

    bool is_repetition(const Node& node) const {
        assert(node.reversible_plies <= fifty_move_plies + node.ply);
        for (int plies = 4; plies <= node.reversible_plies; plies += 2) {
            if (keys_[fifty_move_plies + node.ply - plies] == node.position.key()) return true;
        }
        return false;
    }

private:
    std::array<Key, fifty_move_plies + max_ply + 1> keys_{};
};

/// Upcoming repetition: whether the mover can go back to an earlier position of the tree in one move.
inline bool can_repeat(const Node& node) {
    const auto move_key = [&](int plies) {
        return node.before(plies).position.key() ^ node.before(plies - 1).position.key() ^
               zobrist::black_to_move;
    };
    const int farthest = std::min(node.reversible_plies, node.ply - 1);
    if (farthest < 3) return false;
    Key opponents_moves = move_key(1);
    for (int plies = 3; plies <= farthest; plies += 2) {
        opponents_moves ^= move_key(plies);
        if (opponents_moves != 0) continue;
        // The opponent's men are back where they were, so only the mover's can differ.
        const Position& position = node.position;
        const Position& earlier = node.before(plies).position;
        SquareSet changed = fast::differing_squares(position.board(), earlier.board());
        if (changed.size() != 2) continue;
        const Square one = *changed;
        ++changed;
        const Move move = position[one] ? Move{one, *changed} : Move{*changed, one};
        // The key rules out two men that swapped squares, and castling or en passant rights that were lost.
        if (position.likely_key_after(move) == earlier.key() &&
            classic::attacks(position.board(), move.from(), move.to()))
            return true;
    }
    return false;
}

}  // namespace ivory::search::IVORY_TIER
