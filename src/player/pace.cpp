#include "player/pace.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <numbers>
#include <numeric>
#include <vector>

#include "chess/rules.hpp"
#include "player/turn.hpp"

namespace ivory::player {
namespace {

using PaceSeconds = std::chrono::duration<double>;

/// The games of the fit had no longer clocks. Beyond, the times grow in proportion, up to the longest.
constexpr double longest_fitted_clock = 900;
constexpr double longest_paced_clock = 7200;

/// By the Box-Muller transform.
double standard_normal(Random& random) {
    const double radius = std::sqrt(-2 * std::log(1 - random.fraction()));
    return radius * std::cos(2 * std::numbers::pi * random.fraction());
}

/// A share of what the clock holds beyond a reserve. Once that is all there is, moves come at once, and the
/// reserve pays for what they lose.
double most_seconds(const search::Limits& limits) {
    constexpr int moves_in_reserve = 200;
    constexpr double greatest_share = 0.25;
    const search::Milliseconds loss = std::max(limits.move_overhead, search::Milliseconds{10});
    const search::Milliseconds unpaid = std::max(loss - limits.increment, search::Milliseconds{0});
    const PaceSeconds spare = *limits.time_left - std::chrono::seconds{1} - loss - moves_in_reserve * unpaid;
    PaceSeconds most = greatest_share * spare;
    if (limits.move_time) most = std::min<PaceSeconds>(most, *limits.move_time - loss);
    return std::max(most.count(), 0.0);
}

}  // namespace

const PaceModel people_pace{{-0.125, 0.409, 0.014, 0.343, -0.052, 0.041, -2.392, -0.332, -0.031, 0.194,
                             -0.236, 0.358, 0.142, 1.329, -0.228, 0.313, 0.050, -0.243},
                            0.908};

PaceFacts pace_facts(const Decision& decision) {
    const Position& position = decision.game.position();
    const std::span<const Move> moves = decision.game.moves();
    const auto as_fact = [](bool holds) { return holds ? 1.0 : 0.0; };

    const double clock = std::log(std::clamp(decision.clock_seconds, 1.0, longest_fitted_clock) / 100);
    const double increment = std::log1p(std::clamp(decision.increment_seconds, 0.0, 15.0));
    const double rating = (std::clamp(decision.rating, 800, 2400) - 1600) / 400.0;
    const double first_moves = std::exp(-position.move_number() / 3.0);
    const double opening = std::exp(-position.move_number() / 10.0);
    double entropy = 0;
    for (const human::Prediction& entry : decision.predictions) {
        if (entry.chance > 0) entropy -= entry.chance * std::log(entry.chance);
    }
    const double surprise = -std::log(std::max(human::chance_of(decision.move, decision.predictions), 0.001));
    const bool takes_last_mover = !moves.empty() && moves.back().to() == decision.move.to();
    return {1,
            clock,
            clock * clock,
            increment,
            increment * clock,
            first_moves,
            opening,
            opening * rating,
            rating,
            entropy,
            entropy * opening,
            std::sqrt(surprise),
            std::log(static_cast<double>(decision.predictions.size())),
            position.men() / 32.0,
            std::min(std::abs(material(position).value()), 1000) / 1000.0,
            as_fact(in_check(position)),
            as_fact(position.is_noisy(decision.move)),
            as_fact(takes_last_mover)};
}

double PaceModel::mean_seconds(const PaceFacts& facts) const {
    return std::exp(std::inner_product(weights.begin(), weights.end(), facts.begin(), 0.0));
}

double PaceModel::median_seconds(const PaceFacts& facts) const {
    return mean_seconds(facts) * std::exp(-spread * spread / 2);
}

search::Milliseconds human_thinking_time(const Game& game, Move move, int rating,
                                         const search::Limits& limits, const human::Weights& model,
                                         Random& random) {
    const double clock = PaceSeconds{*limits.time_left}.count();
    const std::vector<human::Prediction> predictions = human::Predictor{model}.predict(game, rating);
    const PaceFacts facts =
        pace_facts({game, move, predictions, rating, clock, PaceSeconds{limits.increment}.count()});
    const double stretch =
        std::clamp(clock, longest_fitted_clock, longest_paced_clock) / longest_fitted_clock;
    const double seconds =
        stretch * people_pace.median_seconds(facts) * std::exp(people_pace.spread * standard_normal(random));
    return std::chrono::duration_cast<search::Milliseconds>(
        PaceSeconds{std::min(seconds, most_seconds(limits))});
}

}  // namespace ivory::player
