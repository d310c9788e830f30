#pragma once

#include <vector>

#include "search/thread_pool.hpp"

namespace ivory::search {

/// A search with `limits.mate`. A proof is complete, but a long one is out of reach, and the ordinary search
/// finds long mates but overlooks short ones. So the two take turns, each with its own count of nodes.
Report search_for_mate(Tier tier, ThreadPool& pool, SearchContext& context, const Listener& listener);

/// The proof alone, for as long as it takes: a line for every key of a mate within `moves`, shortest first;
/// or for every move, if the mover is mated within them. On `signals.stop` it returns what it has. `listener`
/// hears of each line on the way.
std::vector<Line> solve_mate(Tier tier, const Game& game, int moves, const Signals& signals,
                             const LineListener& listener);

}  // namespace ivory::search
