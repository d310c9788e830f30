#pragma once

#include "chess/position.hpp"
#include "chess/score.hpp"

namespace ivory::search {

/// Per mille, for the side to move. They add up to 1000.
struct Chances {
    int win = 0;
    int draw = 0;
    int loss = 0;
};

/// Scales a value by the phase of the game, so that 100 always means the same chance of winning.
Score to_centipawns(Value value, const Position& position);

/// A lead of 100 wins half of the time.
Chances chances(Score score, const Position& position);
/// The points that the side to move can expect, from 0 to 1.
double expected_score(Score score, const Position& position);

}  // namespace ivory::search
