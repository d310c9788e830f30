#pragma once

#include <map>
#include <utility>
#include <vector>

#include "chess/game.hpp"
#include "chess/score.hpp"
#include "search/endings/oracle.hpp"
#include "search/limits.hpp"
#include "tablebase/prober.hpp"

namespace ivory::search {

struct RankedMove {
    Move move;
    int plies = 0;  ///< The oracle's distance.
    int rank = 0;   ///< Higher is better, and the search chooses among equals.
    Value value{};
};

/// Ranks moves by the oracle's distances, the fifty-move counter and the game's repetitions.
class MoveRanker {
public:
    MoveRanker(Oracle oracle, tablebase::Settings settings)
        : oracle_(std::move(oracle)), settings_(settings) {}

    Oracle& oracle() { return oracle_; }

    /// All legal moves, best first, or none if the oracle does not know the position. Past `deadline`, a win
    /// on the counter's last ply is taken to come too late. `game` is left as it was.
    std::vector<RankedMove> rank(Game& game, TimePoint deadline);

private:
    bool is_in_time(const Position& position, MoveDistance move, int room, TimePoint deadline);

    Oracle oracle_;
    tablebase::Settings settings_;
    /// What is_in_time() has found, by the position after the move and the room that is left there.
    std::map<std::pair<Key, int>, bool> in_time_;
};

}  // namespace ivory::search
