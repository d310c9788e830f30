#pragma once

// How a score becomes an expected result, and a fall in that result a verdict.

#include <cstdint>
#include <string_view>

#include "chess/position.hpp"
#include "chess/score.hpp"

namespace ivory::review {

enum class Scale : std::uint8_t {
    human,    ///< Lichess's, which is fitted to people's games.
    engine,   ///< The search's own win model, on which two pawns down is lost.
    lichess,  ///< The human scale for scores that are Lichess's centipawns already.
};

enum class Verdict : std::uint8_t { sound, inaccuracy, mistake, blunder };

/// `inaccuracy`, `mistake` or `blunder`; empty for a sound move.
std::string_view name_of(Verdict verdict);
/// `?!`, `?` or `??`; empty for a sound move.
std::string_view mark_of(Verdict verdict);

/// Ivory's centipawns times this are Lichess's. scripts/fit-review sets it.
inline constexpr double lichess_centipawn_factor = 1.58;

/// From 0 to 1: Lichess's winning percentage over 100.
double human_expected_score(Score score);
double expected_score(Scale scale, Score score, const Position& position);

/// The scores are the mover's, before and after the move, and `loss` is the fall in its expected score.
/// `misses_mate` says that the move is known to be slower than the mate that there was.
Verdict verdict_on(Scale scale, Score before, Score after, double loss, bool misses_mate);

}  // namespace ivory::review
