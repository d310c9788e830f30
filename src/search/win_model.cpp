#include "search/win_model.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "search/win_model_fit.hpp"

// The chance of winning is a logistic function of the score. The score that gives even odds, and how fast the
// odds change around it, depend on the number of men.

namespace ivory::search {
namespace {

double for_phase(int in_endings, int in_openings, const Position& position) {
    constexpr int few = 8;
    constexpr int all = 32;
    return std::lerp(in_endings, in_openings, (std::max(position.men(), few) - few) / double{all - few});
}

/// The review's human scale and its thresholds are in centipawns, so this stays when the model is refitted.
double units_per_pawn(const Position& position) {
    constexpr int pawn_in_endings = 306;
    constexpr int pawn_in_openings = 130;
    return for_phase(pawn_in_endings, pawn_in_openings, position);
}

/// For the side that has `lead`.
double chance_of_winning(Colour side, Score lead, const Position& position) {
    if (position.is_bare(side) || position.has_insufficient_material()) return 0;
    const double even_odds = for_phase(fitted::even_odds_in_endings, fitted::even_odds_in_openings, position);
    const double spread = for_phase(fitted::spread_in_endings, fitted::spread_in_openings, position);
    return 1 / (1 + std::exp((even_odds - lead.value()) / spread));
}

}  // namespace

Score to_centipawns(Value value, const Position& position) {
    if (value.is_decisive()) return Score{value.value()};
    return Score::estimate(static_cast<int>(value.value() * 100 / units_per_pawn(position)));
}

Value from_centipawns(Score score, const Position& position) {
    const auto units = static_cast<int>(std::ceil(std::abs(score.value()) * units_per_pawn(position) / 100));
    return Value::estimate(score.value() < 0 ? -units : units);
}

Chances chances(const Line& line, const Position& position) {
    if (line.is_draw) return {.draw = 1000};
    const auto permille = [&](Colour side, Score lead) {
        return static_cast<int>(std::lround(1000 * chance_of_winning(side, lead, position)));
    };
    const int win = permille(position.side_to_move(), line.score);
    const int loss = permille(~position.side_to_move(), -line.score);
    return {win, 1000 - win - loss, loss};
}

double expected_score(Score score, const Position& position) {
    const Colour mover = position.side_to_move();
    return (1 + chance_of_winning(mover, score, position) - chance_of_winning(~mover, -score, position)) / 2;
}

}  // namespace ivory::search
