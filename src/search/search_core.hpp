#pragma once

// The interface of the hot core, which is compiled once for each tier.

#include <memory>
#include <span>
#include <vector>

#include "chess/game.hpp"
#include "eval/network.hpp"
#include "platform/tier.hpp"
#include "search/correction_history.hpp"
#include "search/node.hpp"
#include "tablebase/prober.hpp"

namespace ivory::search {

struct RootMove {
    Move move;
    /// Its value in the latest search if it came first or beat alpha, and otherwise minus infinity.
    Value sort_value = -Value::infinite();
    Line line;  ///< The last one found. It has a `value`, but no `score` until for_display().
    std::uint64_t nodes = 0;
    int rank = 0;  ///< From the RootRanking. The search chooses only among equals.
};

/// Who runs an alpha-beta search, and hears how far it has come.
class Supervisor {
public:
    virtual ~Supervisor() = default;
    /// How many nodes may follow the first `nodes` before the next call. Zero stops the search.
    virtual std::uint64_t grant(std::uint64_t nodes, const Position& latest) = 0;
    /// `number` counts from 1 among the moves that search_root() was given.
    virtual void begin_root_move(Move move, int number) = 0;
};

/// One thread's alpha-beta search and its move histories. AlphaBeta implements it.
class SearchCore {
public:
    virtual ~SearchCore() = default;

    /// Clears the move histories.
    virtual void clear() = 0;
    /// The arguments must outlive the searches that follow. The node count starts again. `contempt` is what a
    /// draw by rule costs the side to move.
    virtual void set_root(const Game& game, const eval::Network& network, tablebase::Prober& prober,
                          Value contempt, Supervisor& supervisor) = 0;
    /// Searches these moves, the first one first, and writes the results into them. If it is stopped there is
    /// no value, but what it wrote is valid. A later line of MultiPV is given the value of the first.
    virtual std::optional<Value> search_root(std::span<RootMove> moves, Window window, Depth depth,
                                             std::optional<Value> first_line) = 0;
    virtual std::uint64_t nodes() const = 0;
};

IVORY_IN_EACH_TIER(std::unique_ptr<SearchCore> make_search_core(TranspositionTable& tt,
                                                                CorrectionHistory& corrections))
IVORY_IN_EACH_TIER(Value evaluate(const Position& position, const eval::Network& network))
IVORY_IN_EACH_TIER(std::uint64_t perft(const Position& position, int depth, const Signals& signals))

}  // namespace ivory::search
