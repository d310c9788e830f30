// Fits the dial's pace to people's thinking times, and measures it on other games.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <ostream>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "platform/error.hpp"
#include "player/pace.hpp"
#include "train/human/assess.hpp"

namespace ivory::train {
namespace {

using player::pace_fact_count;
using player::PaceFacts;
using player::PaceModel;

struct TimedMove {
    PaceFacts facts;
    double clock;  ///< In seconds, before the move.
    double seconds;
};

/// Each side's first move is left out, since no clock reading comes before it.
void add_timed_moves(const RatedGame& rated, human::Predictor& predictor, std::vector<TimedMove>& timed) {
    Game game{rated.start};
    for (std::size_t ply = 0; ply < rated.clocks.size(); game.play(rated.moves[ply++])) {
        const std::optional<int> rating = rated.rating_at(ply);
        if (ply < 2 || !rating) continue;
        const double clock = rated.clocks[ply - 2];
        const double seconds = clock + rated.increment - rated.clocks[ply];
        // The opponent gave some time.
        if (seconds < 0) continue;
        const std::vector<human::Prediction> predictions = predictor.predict(game, *rating);
        timed.push_back(
            {player::pace_facts({game, rated.moves[ply], predictions, *rating, clock, rated.increment}),
             clock, seconds});
    }
}

using FactProducts = std::array<PaceFacts, pace_fact_count>;

/// By Gauss-Jordan elimination. The matrix is positive definite, so it needs no pivoting.
PaceFacts solution_of(FactProducts matrix, PaceFacts right) {
    for (std::size_t pivot = 0; pivot < pace_fact_count; ++pivot) {
        for (std::size_t row = 0; row < pace_fact_count; ++row) {
            const double factor = row == pivot ? 0 : matrix[row][pivot] / matrix[pivot][pivot];
            for (std::size_t column = 0; column < pace_fact_count; ++column)
                matrix[row][column] -= factor * matrix[pivot][column];
            right[row] -= factor * right[pivot];
        }
    }
    for (std::size_t row = 0; row < pace_fact_count; ++row) right[row] /= matrix[row][row];
    return right;
}

/// The value with half of the weight on either side. Each pair is a value and its weight.
double weighted_median(std::vector<std::pair<double, double>> values) {
    std::ranges::sort(values);
    double rest = 0;
    for (const auto& [value, weight] : values) rest += weight / 2;
    for (const auto& [value, weight] : values) {
        if ((rest -= weight) <= 0) return value;
    }
    return 0;
}

/// Gamma regression by Fisher scoring. It fits the mean, and copes with times that were rounded to zero.
PaceModel fit_pace(std::span<const TimedMove> moves) {
    FactProducts products{};
    for (std::size_t row = 0; row < pace_fact_count; ++row) {
        products[row][row] = 1;  // For facts that never vary in these games.
        for (const TimedMove& move : moves) {
            for (std::size_t column = 0; column < pace_fact_count; ++column)
                products[row][column] += move.facts[row] * move.facts[column];
        }
    }
    PaceModel model{{3}, 0};
    constexpr int rounds = 60;
    for (int round = 0; round < rounds; ++round) {
        PaceFacts gradient{};
        for (const TimedMove& move : moves) {
            const double excess = move.seconds / model.mean_seconds(move.facts) - 1;
            for (std::size_t fact = 0; fact < pace_fact_count; ++fact)
                gradient[fact] += excess * move.facts[fact];
        }
        // Whole steps can overshoot at first.
        const PaceFacts step = solution_of(products, gradient);
        for (std::size_t fact = 0; fact < pace_fact_count; ++fact) model.weights[fact] += step[fact] / 2;
    }
    // The spread is the one that puts the median right. Long moves count most, since rounding blurs the rest.
    std::vector<std::pair<double, double>> shares;
    for (const TimedMove& move : moves) {
        const double mean = model.mean_seconds(move.facts);
        shares.emplace_back(move.seconds / mean, mean);
    }
    model.spread = std::sqrt(-2 * std::log(std::clamp(weighted_median(std::move(shares)), 0.01, 1.0)));
    return model;
}

/// The share of the clock that has the least mean error.
double fit_share(std::span<const TimedMove> moves) {
    std::vector<std::pair<double, double>> shares;
    for (const TimedMove& move : moves) {
        if (move.clock > 0) shares.emplace_back(move.seconds / move.clock, move.clock);
    }
    return weighted_median(std::move(shares));
}

template <typename Predict>
void report_pace(std::string_view name, std::span<const TimedMove> moves, Predict predict,
                 std::ostream& out) {
    const auto mean_of = [&](auto term) {
        double sum = 0;
        for (const TimedMove& move : moves) sum += term(move);
        return sum / static_cast<double>(moves.size());
    };
    const double usual = mean_of([](const TimedMove& move) { return std::log1p(move.seconds); });
    const auto squared_miss = [](double logarithm, const TimedMove& move) {
        return std::pow(logarithm - std::log1p(move.seconds), 2);
    };
    const double variance = mean_of([&](const TimedMove& move) { return squared_miss(usual, move); });
    const double left =
        mean_of([&](const TimedMove& move) { return squared_miss(std::log1p(predict(move)), move); });
    out << fmt::format("{:<22}{:>8.2f} s{:>19.0f}%\n", name,
                       mean_of([&](const TimedMove& move) { return std::abs(predict(move) - move.seconds); }),
                       variance > 0 ? 100 * (1 - left / variance) : 0);
}

}  // namespace

void measure_pace(const Assessment& assessment) {
    constexpr std::size_t tested_every = 5;
    human::Predictor predictor{assessment.model};
    std::vector<TimedMove> fitted;
    std::vector<TimedMove> tested;
    for (std::size_t number = 0; const RatedGame& game : assessment.games)
        add_timed_moves(game, predictor, ++number % tested_every == 0 ? tested : fitted);
    if (fitted.empty() || tested.empty())
        throw Error("the pace needs five games or more with [%clk] after their moves");

    const PaceModel model = fit_pace(fitted);
    const double share = fit_share(fitted);
    std::ostream& out = assessment.out;
    out << fmt::format("Fitted to {} moves: {{{{{:.3f}}}, {:.3f}}}\n", fitted.size(),
                       fmt::join(model.weights, ", "), model.spread)
        << fmt::format("On the {} moves of every fifth game, which were left out:\n", tested.size())
        << "                      Mean error  Variance explained\n";
    report_pace(
        "This fit", tested, [&](const TimedMove& move) { return model.median_seconds(move.facts); }, out);
    report_pace(
        "The dial's", tested,
        [](const TimedMove& move) { return player::people_pace.median_seconds(move.facts); }, out);
    report_pace(
        fmt::format("{:.2f}% of the clock", 100 * share), tested,
        [&](const TimedMove& move) { return share * move.clock; }, out);
}

}  // namespace ivory::train
