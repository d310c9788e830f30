#pragma once

#include <cmath>

#include "train/data/record.hpp"

namespace ivory::train {

/// What training makes small: the squared error of the expected result.
struct Objective {
    struct Loss {
        float value;
        float slope;  ///< With respect to the network's output.
    };

    float centipawns_per_logit = Record::centipawns_per_logit;
    float result_share = 0.1F;  ///< How far the target moves from the score towards the game's result.

    Loss of(float logit, const Record& record) const {
        // The expected result cannot tell one won position from another. A second, flatter sigmoid keeps
        // large scores in order, and hardly touches small ones.
        constexpr float flatness = 0.25F;
        constexpr float flat_weight = 0.25F;

        const float score = static_cast<float>(record.score) / centipawns_per_logit;
        const float result = static_cast<float>(record.outcome) / 2;
        const float share = record.outcome == Wdl::unknown ? 0 : result_share;
        const Loss steep = squared_error(logit, (1 - share) * sigmoid(score) + share * result);
        const Loss flat = squared_error(flatness * logit, sigmoid(flatness * score));
        return {steep.value + flat_weight * flat.value, steep.slope + flat_weight * flatness * flat.slope};
    }

    static float sigmoid(float logit) { return 1 / (1 + std::exp(-logit)); }

private:
    static Loss squared_error(float logit, float target) {
        const float expected = sigmoid(logit);
        const float error = expected - target;
        return {error * error, 2 * error * expected * (1 - expected)};
    }
};

}  // namespace ivory::train
