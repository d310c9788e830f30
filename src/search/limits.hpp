#pragma once

#include <array>
#include <atomic>
#include <bitset>
#include <chrono>
#include <cstdint>
#include <optional>
#include <vector>

#include "chess/move.hpp"
#include "chess/score.hpp"

namespace ivory {
class Position;
}

namespace ivory::search {

using Milliseconds = std::chrono::milliseconds;
using TimePoint = std::chrono::steady_clock::time_point;

/// Rules of the search, by their places in trace/rules.hpp.
using RuleSet = std::bitset<64>;

/// Looks at some of a search's nodes, for the trainer. The search must have one thread.
class NodeObserver {
public:
    virtual ~NodeObserver() = default;
    /// Sees a node before it is searched. Returns how many nodes later it wants to see the next.
    virtual std::uint64_t observe(const Position& position) = 0;
};

/// What ends a search: the first limit reached. An absent one differs from zero, which means "at once".
struct Limits {
    TimePoint start = std::chrono::steady_clock::now();  ///< When the mover's clock began to run.
    std::optional<Milliseconds> time_left;               ///< On the mover's clock; it may be negative.
    Milliseconds increment{0};
    std::optional<int> moves_to_go;
    std::optional<Milliseconds> move_time;
    Milliseconds move_overhead{0};  ///< Lost between the engine and the clock on each move.
    bool ponders = false;           ///< Whether the engine may also think on the opponent's time.
    std::optional<int> depth;
    std::optional<std::uint64_t> nodes;
    std::optional<int> mate;         ///< Find the shortest mate within this many moves, or prove none.
    std::vector<Move> search_moves;  ///< Legal moves to choose from; empty means all of them.
    int multipv = 1;                 ///< How many of the best moves get an exact score and a line.
    bool solves_kbnk = true;         ///< Whether bishop and knight mate by the table, not by search alone.
    Score contempt;                  ///< What a draw by rule costs the side to move.
    /// Whether to search on one thread and with cleared tables, so that earlier searches make no difference.
    bool is_repeatable = false;
    RuleSet disabled_rules;  ///< With any, the search is repeatable, and runs on the slow traced core.
    NodeObserver* observer = nullptr;

    bool is_bounded() const { return time_left || move_time || depth || nodes || mate; }
};

/// How another thread steers a running search. Each search has its own, so no signal can leak to the next.
struct Signals {
    std::atomic<bool> stop{false};
    /// While this is set, the time limits do not apply. The clock starts when it is cleared.
    std::atomic<bool> pondering{false};
};

}  // namespace ivory::search
