#pragma once

// The chance that a person of a given rating plays each legal move.

#include <memory>
#include <vector>

#include "human/core.hpp"
#include "human/model_file.hpp"

namespace ivory::human {

struct Prediction {
    Move move;
    double chance;
};

/// One thread at a time may call it.
class Predictor {
public:
    /// The weights must outlive it.
    explicit Predictor(const Weights& weights = embedded_model(), Tier tier = best_tier());

    /// Every legal move, the likeliest first.
    std::vector<Prediction> predict(History history, int rating);
    /// The same for each of several ratings, in little more time than for one.
    std::vector<std::vector<Prediction>> predict(History history, std::span<const int> ratings);

private:
    const Weights& weights_;
    std::unique_ptr<Core> core_;
    Inputs inputs_;
};

/// Zero for a move that is not among them.
double chance_of(Move move, std::span<const Prediction> predictions);

}  // namespace ivory::human
