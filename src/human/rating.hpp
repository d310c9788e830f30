#pragma once

// The rating that some moves were played at: the one under which the model finds them likeliest.

#include <array>
#include <optional>

#include "human/predictor.hpp"

namespace ivory::human {

/// The true rating is from `low` to `high` four times in five.
struct RatingEstimate {
    double rating;
    double low;
    double high;
};

class RatingEvidence {
public:
    static constexpr int min_moves = 10;

    /// Adds one side's moves. Passes and forced moves say nothing, and are not counted.
    void add(Predictor& predictor, const Game& game, Colour side);
    RatingEvidence& operator+=(const RatingEvidence& other);

    /// Nothing from fewer than `min_moves`.
    std::optional<RatingEstimate> estimate() const;

private:
    static constexpr int step = 200;
    static constexpr int levels = (Conditions::highest_rating - Conditions::lowest_rating) / step + 1;

    double log_likelihood_at(int rating) const;

    std::array<double, levels> log_likelihoods_{};
    int moves_ = 0;
};

}  // namespace ivory::human
