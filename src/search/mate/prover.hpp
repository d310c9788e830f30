#pragma once

// The tree of the mate search, compiled for each tier. It has no evaluation and prunes nothing.

#include <memory>

#include "search/search_core.hpp"

namespace ivory::search {

/// How the prover learns that it must stop.
class NodeBudget {
public:
    virtual ~NodeBudget() = default;
    /// How many nodes may follow the first `nodes` before the next call. Zero stops the search.
    virtual std::uint64_t grant(std::uint64_t nodes) = 0;
};

/// The first move of a mate, and its length. A default one is no mate, and tests false.
struct Mate {
    Move move;
    int plies = 0;

    explicit operator bool() const { return plies != 0; }
};

/// Thrown when the NodeBudget grants no more. What was proved stays in the table, so asking again resumes.
struct ProofInterrupted {};

/// Answers for positions that follow one game. A mate must come before the fifty-move rule, and avoid the
/// positions that have stood twice in that game.
class MateProver {
public:
    virtual ~MateProver() = default;

    /// The mover's shortest mate within an odd number of plies.
    virtual Mate shortest_mate(const Position& position, int max_plies) = 0;
    /// Whether the mover is mated within an even number of plies, whatever it plays.
    virtual bool is_mated(const Position& position, int max_plies) = 0;
    virtual std::uint64_t nodes() const = 0;
};

/// No question may go beyond `max_plies`. The budget must outlive the prover.
IVORY_IN_EACH_TIER(std::unique_ptr<MateProver> make_mate_prover(const Game& game, int max_plies,
                                                                NodeBudget& budget))

}  // namespace ivory::search
