#include "human/rating.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace ivory::human {
namespace {

/// What is assumed of a player before any move is seen.
constexpr double usual_rating = 1500;
constexpr double usual_spread = 450;
/// A player's moves are not independent, so each counts for less than one.
constexpr double weight_of_move = 0.8;
/// The error that no number of moves removes: the model's own, and a player's style.
constexpr double lasting_error = 90;
/// Four fifths of a normal distribution lie within this many standard deviations.
constexpr double half_range = 1.28;

}  // namespace

void RatingEvidence::add(Predictor& predictor, const Game& game, Colour side) {
    std::array<int, levels> ratings{};
    for (int level = 0; level < levels; ++level) ratings[level] = Conditions::lowest_rating + level * step;
    for (std::size_t ply = 0; ply < game.moves().size(); ++ply) {
        const Move played = game.moves()[ply];
        if (!played || game.positions()[ply].side_to_move() != side) continue;
        const std::vector<std::vector<Prediction>> predictions = predictor.predict({game, ply}, ratings);
        if (predictions.front().size() < 2) continue;
        ++moves_;
        for (int level = 0; level < levels; ++level)
            log_likelihoods_[level] += std::log(chance_of(played, predictions[level]));
    }
}

RatingEvidence& RatingEvidence::operator+=(const RatingEvidence& other) {
    for (int level = 0; level < levels; ++level) log_likelihoods_[level] += other.log_likelihoods_[level];
    moves_ += other.moves_;
    return *this;
}

/// By the parabola through the three nearest levels.
double RatingEvidence::log_likelihood_at(int rating) const {
    const double place = static_cast<double>(rating - Conditions::lowest_rating) / step;
    const int middle = std::clamp(static_cast<int>(std::lround(place)), 1, levels - 2);
    const double below = log_likelihoods_[middle - 1];
    const double at = log_likelihoods_[middle];
    const double above = log_likelihoods_[middle + 1];
    const double offset = place - middle;
    return at + offset * (above - below) / 2 + offset * offset * (above - 2 * at + below) / 2;
}

std::optional<RatingEstimate> RatingEvidence::estimate() const {
    if (moves_ < min_moves) return std::nullopt;
    constexpr int fine_step = 10;
    const auto log_posterior = [&](int rating) {
        return weight_of_move * log_likelihood_at(rating) -
               std::pow((rating - usual_rating) / usual_spread, 2) / 2;
    };
    double peak = log_posterior(Conditions::lowest_rating);
    for (int rating = Conditions::lowest_rating; rating <= Conditions::highest_rating; rating += fine_step)
        peak = std::max(peak, log_posterior(rating));

    double total = 0;
    double sum = 0;
    double squares_sum = 0;
    for (int rating = Conditions::lowest_rating; rating <= Conditions::highest_rating; rating += fine_step) {
        const double weight = std::exp(log_posterior(rating) - peak);
        total += weight;
        sum += weight * rating;
        squares_sum += weight * rating * rating;
    }
    const double mean = sum / total;
    const double margin =
        half_range * std::sqrt(squares_sum / total - mean * mean + lasting_error * lasting_error);
    return RatingEstimate{mean, mean - margin, mean + margin};
}

}  // namespace ivory::human
