#pragma once

#include <atomic>
#include <span>

#include "chess/game.hpp"
#include "chess/score.hpp"
#include "tablebase/syzygy.hpp"

namespace ivory::tablebase {

struct Settings {
    int probe_limit = Syzygy::max_men_supported;  ///< The most men to probe with.
    int probe_depth = 1;                          ///< With just that many, the least depth to probe at.
    bool obeys_fifty_move_rule = true;
};

struct RankedMove {
    Move move;
    int rank = 0;  ///< Higher is better: by result, then the quickest win or the longest defence by DTZ.
    Value value;
};

/// One search's tablebase probes: WDL within the tree, and DTZ at the root.
class Prober {
public:
    Prober(const Syzygy& tables, Settings settings);

    /// Best first, or nothing if the tables do not cover the root. Once DTZ has ranked the moves, the
    /// search only looks for a mate and chooses among equals, so probes within it cease.
    std::vector<RankedMove> rank_root(const Game& game, std::span<const Move> moves);

    /// A WDL result holds only just after a capture or a pawn move.
    bool should_probe(const Position& position, int depth) const {
        return position.men() <= max_men_ - (depth < settings_.probe_depth ? 1 : 0) &&
               position.halfmove_clock() == 0;
    }
    std::optional<Value> probe(const Position& position, int ply);
    std::uint64_t hits() const { return hits_; }

private:
    Value value_of(Wdl wdl, int ply) const;
    std::optional<RankedMove> rank_by_dtz(Game& game, Move move) const;
    std::optional<RankedMove> rank_by_wdl(const Position& position, Move move) const;

    const Syzygy& tables_;
    Settings settings_;
    int max_men_;
    std::atomic<std::uint64_t> hits_{0};
};

}  // namespace ivory::tablebase
