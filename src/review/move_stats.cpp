#include "review/move_stats.hpp"

#include <algorithm>
#include <cmath>

// The formulas and their constants are Lichess's: see lichess.org/page/accuracy, and AccuracyPercent in lila.

namespace ivory::review {
namespace {

/// White's expected score, where no lead counts for more than ten of Lichess's pawns.
double capped_expected(const Review& review, std::size_t position) {
    constexpr double with_ten_pawns = 0.97545;
    return std::clamp(review.expected(position), 1 - with_ten_pawns, with_ten_pawns);
}

/// The standard deviation of the winning percentage over the last few positions, up to the one after `ply`.
double volatility(const Review& review, std::size_t ply) {
    const std::size_t window = std::clamp<std::size_t>(review.game.moves().size() / 10, 2, 8);
    const std::size_t end = std::max(ply + 2, window);
    double sum = 0;
    double squares = 0;
    for (std::size_t position = end - window; position < end; ++position) {
        const double percent = 100 * capped_expected(review, position);
        sum += percent;
        squares += percent * percent;
    }
    const auto count = static_cast<double>(window);
    return std::sqrt(std::max(0.0, squares / count - std::pow(sum / count, 2)));
}

}  // namespace

double move_accuracy(double loss) {
    constexpr double bonus_for_uncertainty = 1;
    return std::clamp(103.1668 * std::exp(-0.04354 * 100 * loss) - 3.1669 + bonus_for_uncertainty, 0.0,
                      100.0);
}

MoveStats::MoveStats(const Review& review, Colour colour) {
    for (std::size_t ply = 0; ply < review.game.moves().size(); ++ply)
        if (review.mover(ply) == colour) add(review, ply);
}

void MoveStats::add(const Review& review, std::size_t ply) {
    if (!review.game.moves()[ply]) return;
    scale_ = review.scale;
    ++moves_;
    ++counts_[static_cast<std::size_t>(review.verdict(ply))];
    total_loss_ += review.loss(ply);
    const double change = std::abs(capped_expected(review, ply + 1) - capped_expected(review, ply));
    const double accuracy = move_accuracy(std::min(review.loss(ply), change));
    const double weight = std::clamp(volatility(review, ply), 0.5, 12.0);
    total_weight_ += weight;
    weighted_accuracies_ += weight * accuracy;
    reciprocal_accuracies_ += 1 / std::max(accuracy, 1.0);
}

std::optional<double> MoveStats::accuracy() const {
    if (moves_ == 0) return std::nullopt;
    constexpr double loss_that_halves_accuracy = 0.1;
    if (scale_ == Scale::engine) return 100 * std::exp2(-total_loss_ / moves_ / loss_that_halves_accuracy);
    const double weighted_mean = weighted_accuracies_ / total_weight_;
    const double harmonic_mean = moves_ / reciprocal_accuracies_;
    return (weighted_mean + harmonic_mean) / 2;
}

}  // namespace ivory::review
