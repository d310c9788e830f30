#pragma once

#include "search/report.hpp"

namespace ivory::search {

/// Plies still to search.
using Depth = int;

/// The scores that matter, both ends excluded: the mover can get alpha elsewhere, and the opponent can avoid
/// beta.
struct Window {
    Value alpha = -Value::infinite();
    Value beta = Value::infinite();

    /// The windows that ask only whether a score is beaten, or reached.
    static constexpr Window above(Value score) { return {score, score + 1}; }
    static constexpr Window below(Value score) { return {score - 1, score}; }

    /// As the opponent sees it.
    constexpr Window operator-() const { return {-beta, -alpha}; }
    constexpr bool closes_on(Value score) const { return score >= beta; }
    constexpr Bound bound_of(Value score) const {
        return score >= beta ? Bound::lower : score > alpha ? Bound::exact : Bound::upper;
    }
};

/// Whether a score with `bound` is also a bound of the kind `wanted`.
constexpr bool includes(Bound bound, Bound wanted) {
    return (static_cast<int>(bound) & static_cast<int>(wanted)) != 0;
}

}  // namespace ivory::search
