#include "review/scale.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "search/win_model.hpp"

// The human scale's formulas and thresholds are those that Lichess publishes at lichess.org/page/accuracy and
// uses in its server analysis.

namespace ivory::review {
namespace {

double lichess_centipawns(Score score) { return lichess_centipawn_factor * score.value(); }

bool is_mating(Score score) { return score.is_mate() && score.is_win(); }

Verdict verdict_on_drop(double drop) {
    if (drop >= 0.3) return Verdict::blunder;
    if (drop >= 0.2) return Verdict::mistake;
    return drop >= 0.1 ? Verdict::inaccuracy : Verdict::sound;
}

/// Allowing or missing a mate matters less when one side has a large `lead` without it.
Verdict verdict_on_mate(Score lead) {
    if (lichess_centipawns(lead) > 999) return Verdict::inaccuracy;
    return lichess_centipawns(lead) > 700 ? Verdict::mistake : Verdict::blunder;
}

}  // namespace

std::string_view name_of(Verdict verdict) {
    return std::array{"", "inaccuracy", "mistake", "blunder"}[static_cast<std::size_t>(verdict)];
}

std::string_view mark_of(Verdict verdict) {
    return std::array{"", "?!", "?", "??"}[static_cast<std::size_t>(verdict)];
}

double human_expected_score(Score score) {
    return 1 / (1 + std::exp(-0.00368208 * lichess_centipawns(score)));
}

double expected_score(Scale scale, Score score, const Position& position) {
    return scale == Scale::human ? human_expected_score(score) : search::expected_score(score, position);
}

Verdict verdict_on(Scale scale, Score before, Score after, double loss) {
    if (scale == Scale::engine) {
        const Verdict verdict = verdict_on_drop(loss);
        return verdict != Verdict::sound && is_mating(-after) ? Verdict::blunder : verdict;
    }
    if (is_mating(before) && !is_mating(after)) return verdict_on_mate(after);
    if (is_mating(-after) && !is_mating(-before)) return verdict_on_mate(-before);
    // Winning chances run from -1 to 1, so they fall twice as far as the expected score.
    return verdict_on_drop(2 * loss);
}

double human_accuracy(double loss) {
    return std::clamp(103.1668 * std::exp(-0.04354 * 100 * loss) - 3.1669, 0.0, 100.0);
}

double engine_accuracy(double mean_loss) {
    constexpr double loss_that_halves_accuracy = 0.1;
    return 100 * std::exp2(-mean_loss / loss_that_halves_accuracy);
}

}  // namespace ivory::review
