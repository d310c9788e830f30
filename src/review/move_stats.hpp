#pragma once

#include <array>
#include <cstddef>
#include <optional>

#include "review/review.hpp"

namespace ivory::review {

/// Lichess's accuracy of a move that loses so much expected score, from 0 to 100.
double move_accuracy(double loss);

/// The accuracy and the errors of some moves of one game.
class MoveStats {
public:
    MoveStats() = default;
    /// Of one side's moves.
    MoveStats(const Review& review, Colour colour);

    void add(const Review& review, std::size_t ply);

    int moves() const { return moves_; }
    int count(Verdict verdict) const { return counts_[static_cast<std::size_t>(verdict)]; }
    /// From 0 to 100; nothing without a move.
    std::optional<double> accuracy() const;

private:
    Scale scale_ = Scale::human;
    int moves_ = 0;
    std::array<int, 4> counts_{};
    double total_loss_ = 0;
    double total_weight_ = 0;
    double weighted_accuracies_ = 0;
    double reciprocal_accuracies_ = 0;
};

}  // namespace ivory::review
