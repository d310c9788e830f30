#pragma once

#include <atomic>
#include <cstdint>
#include <optional>

#include "chess/position.hpp"
#include "chess/score.hpp"
#include "tablebase/syzygy.hpp"

namespace ivory::tablebase {

struct Settings {
    int probe_limit = Syzygy::max_men_supported;  ///< The most men to probe with.
    int probe_depth = 1;                          ///< With just that many, the least depth to probe at.
    bool obeys_fifty_move_rule = true;

    /// What a result is worth, `ply` plies from the root.
    Value value_of(Wdl wdl, int ply) const;
};

/// One search's WDL probes within the tree.
class Prober {
public:
    Prober(const Syzygy& tables, Settings settings);

    /// A WDL result holds only just after a capture or a pawn move.
    bool should_probe(const Position& position, int depth) const {
        return position.men() <= max_men_ - (depth < settings_.probe_depth ? 1 : 0) &&
               position.halfmove_clock() == 0;
    }
    std::optional<Value> probe(const Position& position, int ply);
    std::uint64_t hits() const { return hits_; }

private:
    const Syzygy& tables_;
    Settings settings_;
    int max_men_;
    /// On a cache line of its own, since every thread reads the rest at every node.
    alignas(64) std::atomic<std::uint64_t> hits_{0};
};

}  // namespace ivory::tablebase
