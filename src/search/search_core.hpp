#pragma once

// The border of the hot core, which is compiled once for each tier.

#include <memory>
#include <span>
#include <vector>

#include "chess/game.hpp"
#include "eval/network.hpp"
#include "platform/tier.hpp"
#include "search/table.hpp"
#include "tablebase/oracle.hpp"

namespace ivory::search {

/// A move at the root, and what the search has found out about it.
struct RootMove {
    Move move;
    /// The latest search's score if it beat alpha or came first, and otherwise minus infinity.
    Value rank = -Value::infinite();
    Line line;  ///< The last one found. Its score is in the search's units.
    std::uint64_t nodes = 0;
};

/// Whoever decides when a walk must end.
class Supervisor {
public:
    virtual ~Supervisor() = default;
    /// How many more nodes may follow `nodes` before the next question. Zero ends the walk.
    virtual std::uint64_t grant(std::uint64_t nodes) = 0;
};

/// One thread's alpha-beta search, with the histories that it learns.
class Walker {
public:
    virtual ~Walker() = default;

    virtual void forget() = 0;
    /// The arguments must outlive the searches that follow. Counting of nodes starts again.
    virtual void set_root(const Game& game, const eval::Network& network, tablebase::Oracle& oracle,
                          Supervisor& supervisor) = 0;
    /// Searches these moves, the first one first, and notes the results in them. If the walk is cut short,
    /// there is no score, but what was noted holds.
    virtual std::optional<Value> search_root(std::span<RootMove> moves, Window window, Depth depth) = 0;
    virtual std::uint64_t nodes() const = 0;
};

IVORY_IN_EACH_TIER(std::unique_ptr<Walker> make_walker(Table& table))
IVORY_IN_EACH_TIER(Value evaluate(const Position& position, const eval::Network& network))
IVORY_IN_EACH_TIER(std::uint64_t perft(const Position& position, int depth, const Signals& signals))

}  // namespace ivory::search
