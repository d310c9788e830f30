#pragma once

#include <memory>
#include <span>
#include <vector>

#include "search/mate/prover.hpp"

namespace ivory::search {

/// The root of the mate search. It asks in turn whether the mover mates in 1, is mated in 1, mates in 2 and
/// so on, so what it finds first is the shortest. It can be interrupted and resumed.
class MateSolver {
public:
    struct Problem {
        std::vector<Move> moves;  ///< The mover's choices; at least one.
        int max_plies = 0;
        std::size_t wanted_keys = 1;  ///< It ends when it has this many first moves that mate.
    };

    /// The game and the budget must outlive it.
    MateSolver(Tier tier, const Game& game, const Problem& problem, NodeBudget& budget);

    /// Goes on until it is finished, or the budget grants no more.
    void run();
    /// Tries the next length. False if it was finished already, or the budget granted no more.
    bool deepen();
    /// Puts a likely key or defence first.
    void prefer(Move move);

    bool is_finished() const { return plies_ > max_plies_; }
    /// Every mate of up to this many plies has been looked for.
    int searched_plies() const { return plies_ - 1; }
    /// Each with the longest defence, best first: the keys so far, or every move of a mover who is mated.
    const std::vector<Line>& lines() const { return lines_; }
    std::uint64_t nodes() const { return prover_->nodes(); }
    /// A guess at the nodes that it takes to search this many plies, from how the tree has grown so far.
    double projected_nodes(int plies) const;

private:
    struct Choice {
        Move move;
        int fails_within = 0;  ///< It does not mate within this many plies.
    };

    void look_for_keys();
    void look_for_defence();
    Line line_of(Move first, int max_plies);

    const Game& game_;
    int max_plies_;
    std::size_t wanted_keys_;
    std::unique_ptr<MateProver> prover_;
    std::vector<Choice> choices_;  ///< Without the keys.
    int plies_ = 1;                ///< The length that is being tried.
    std::vector<Line> lines_;
    std::vector<std::uint64_t> nodes_by_moves_;  ///< The count after trying mate in 1, in 2 and so on.
};

}  // namespace ivory::search
