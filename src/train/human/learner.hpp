#pragma once

// The interface of the human model's backward pass and optimiser, which are compiled once for each tier.

#include <memory>
#include <span>

#include "human/layers.hpp"
#include "platform/tier.hpp"

namespace ivory::train {

/// A position in which a person chose a move.
struct Choice {
    human::Inputs inputs;
    human::Conditions conditions;
    std::size_t played = 0;  ///< Its place among the moves.
};

/// How well some choices were predicted.
struct Agreement {
    double choices = 0;
    double hits = 0;      ///< The likeliest move was played.
    double surprise = 0;  ///< The total cross-entropy, in nats.

    void add(std::span<const float> chances, std::size_t played);
};

class Learner {
public:
    virtual ~Learner() = default;
    /// One step of Adam on the cross-entropy. `agreement` gets the predictions from before the step.
    virtual void learn(std::span<const Choice* const> batch, float rate, Agreement& agreement) = 0;
};

/// It changes `weights`, which must outlive it.
IVORY_IN_EACH_TIER(std::unique_ptr<Learner> make_learner(human::Weights& weights))

}  // namespace ivory::train
