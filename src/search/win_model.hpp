#pragma once

#include "chess/position.hpp"
#include "chess/score.hpp"
#include "search/report.hpp"

namespace ivory::search {

/// Per mille, for the side to move. They add up to 1000.
struct Chances {
    int win = 0;
    int draw = 0;
    int loss = 0;
};

/// Scales a value by the phase of the game, so that 100 always means about the same chance of winning.
Score to_centipawns(Value value, const Position& position);
/// The value nearest to zero that converts to `score`.
Value from_centipawns(Score score, const Position& position);

/// As in Ivory's games against itself, but for what the rules make certain.
Chances chances(const Line& line, const Position& position);
/// The points that the side to move can expect, from 0 to 1.
double expected_score(Score score, const Position& position);

}  // namespace ivory::search
