#include "search/win_model.hpp"

#include <algorithm>
#include <cmath>

#include "search/win_model_fit.hpp"

// The chance of winning is a logistic function of the score. The score that gives even odds, and how fast the
// odds change around it, depend on the number of men.

namespace ivory::search {
namespace {

constexpr int centipawns_at_even_odds = 100;

double for_phase(int in_endings, int in_openings, const Position& position) {
    constexpr int few = 8;
    constexpr int all = 32;
    return std::lerp(in_endings, in_openings, (std::max(position.men(), few) - few) / double{all - few});
}

double even_odds(const Position& position) {
    return for_phase(fitted::even_odds_in_endings, fitted::even_odds_in_openings, position);
}

double chance_of_winning(Score score, const Position& position) {
    const double units_short =
        even_odds(position) * (centipawns_at_even_odds - score.value()) / centipawns_at_even_odds;
    return 1 / (1 + std::exp(units_short /
                             for_phase(fitted::spread_in_endings, fitted::spread_in_openings, position)));
}

}  // namespace

Score to_centipawns(Value value, const Position& position) {
    if (value.is_decisive()) return Score{value.value()};
    return Score::estimate(static_cast<int>(value.value() * centipawns_at_even_odds / even_odds(position)));
}

Chances chances(Score score, const Position& position) {
    const auto permille = [&](Score lead) {
        return static_cast<int>(std::lround(1000 * chance_of_winning(lead, position)));
    };
    const int win = permille(score);
    const int loss = permille(-score);
    return {win, 1000 - win - loss, loss};
}

double expected_score(Score score, const Position& position) {
    return (1 + chance_of_winning(score, position) - chance_of_winning(-score, position)) / 2;
}

}  // namespace ivory::search
