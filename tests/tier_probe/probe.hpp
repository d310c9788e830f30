#pragma once

// Lets tests, which are compiled once, call the inline code of each tier.

#include <vector>

#include "chess/game.hpp"
#include "chess/move_list.hpp"
#include "chess/square_set.hpp"
#include "eval/network.hpp"
#include "platform/tier.hpp"

namespace ivory::testing {

struct Probe {
    MoveList (*moves)(const Position&, MoveKind);
    bool (*is_legal)(const Position&, Move);
    bool (*in_check)(const Position&);
    SquareSet (*threatened)(const Position&);
    SquaresByType (*threatened_by_cheaper)(const Position&);
    SquaresByType (*checking_squares)(const Position&);
    bool (*see_ge)(const Position&, Move, int);
    Position (*after)(const Position&, Move);
    /// Follows a game incrementally, and evaluates after every `stride` moves.
    std::vector<int> (*evaluations)(const Game&, const eval::Network&, int stride);
};

IVORY_IN_EACH_TIER(Probe probe())

Probe probe_of(Tier tier);

}  // namespace ivory::testing
