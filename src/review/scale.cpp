#include "review/scale.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "search/win_model.hpp"

// The human scale's formulas and thresholds are those that Lichess publishes at lichess.org/page/accuracy and
// uses in its server analysis.

namespace ivory::review {
namespace {

double lichess_centipawns(Scale scale, Score score) {
    return (scale == Scale::lichess ? 1 : lichess_centipawn_factor) * score.value();
}

bool is_mating(Score score) { return score.is_mate() && score.is_win(); }

Verdict verdict_on_drop(double drop) {
    if (drop >= 0.3) return Verdict::blunder;
    if (drop >= 0.2) return Verdict::mistake;
    return drop >= 0.1 ? Verdict::inaccuracy : Verdict::sound;
}

/// Allowing or missing a mate matters less when one side has a large `lead` without it.
Verdict verdict_on_mate(Scale scale, Score lead) {
    if (lichess_centipawns(scale, lead) > 999) return Verdict::inaccuracy;
    return lichess_centipawns(scale, lead) > 700 ? Verdict::mistake : Verdict::blunder;
}

}  // namespace

std::string_view name_of(Verdict verdict) {
    return std::array{"", "inaccuracy", "mistake", "blunder"}[static_cast<std::size_t>(verdict)];
}

std::string_view mark_of(Verdict verdict) {
    return std::array{"", "?!", "?", "??"}[static_cast<std::size_t>(verdict)];
}

double human_expected_score(Score score) { return expected_score(Scale::human, score, Position{}); }

double expected_score(Scale scale, Score score, const Position& position) {
    if (scale == Scale::engine) return search::expected_score(score, position);
    return 1 / (1 + std::exp(-0.00368208 * lichess_centipawns(scale, score)));
}

Verdict verdict_on(Scale scale, Score before, Score after, double loss, bool misses_mate) {
    const bool allows_mate = is_mating(-after) && !before.is_loss();
    if (scale == Scale::engine) {
        const Verdict verdict = verdict_on_drop(loss);
        if (verdict == Verdict::sound) return misses_mate ? Verdict::inaccuracy : verdict;
        return allows_mate ? Verdict::blunder : verdict;
    }
    if (misses_mate) return verdict_on_mate(scale, after);
    if (allows_mate) return verdict_on_mate(scale, -before);
    // Winning chances run from -1 to 1, so they fall twice as far as the expected score.
    return verdict_on_drop(2 * loss);
}

}  // namespace ivory::review
