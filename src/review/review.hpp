#pragma once

// A game, judged move by move. A move's loss is the fall in its player's expected score.

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "chess/game.hpp"
#include "chess/score.hpp"
#include "search/searcher.hpp"

namespace ivory::review {

/// A search of each position ends at the first limit that it reaches. At least one must be set.
struct Effort {
    std::optional<search::Milliseconds> time_per_game = search::Milliseconds{10'000};
    std::optional<std::uint64_t> nodes{};
    std::optional<int> depth{};
};

/// The result of searching one position.
struct PositionScore {
    Score score;            ///< For White, in centipawns.
    double expected = 0.5;  ///< White's expected score, from 0 to 1.
    std::vector<Move> best_line{};
};

enum class Verdict : std::uint8_t { sound, inaccuracy, mistake, blunder };

/// `inaccuracy`, `mistake` or `blunder`; empty for a sound move.
std::string_view name_of(Verdict verdict);
/// `?!`, `?` or `??`; empty for a sound move.
std::string_view mark_of(Verdict verdict);

/// Moves count from 0, and move `ply` leads from position `ply` to position `ply + 1`.
struct Review {
    Game game;
    std::vector<PositionScore> positions;  ///< One for each of `game.positions()`.

    Colour mover(std::size_t ply) const { return game.positions()[ply].side_to_move(); }
    /// From 0 to 1. It is 0 for the search's own choice, and for a null move.
    double loss(std::size_t ply) const;
    Verdict verdict(std::size_t ply) const;

    int count(Colour colour, Verdict kind) const;
    /// From 0 to 100; nothing for a side that made no move.
    std::optional<double> accuracy(Colour colour) const;
};

/// Called with how many positions have been searched, and how many there are.
using Progress = std::function<void(std::size_t done, std::size_t total)>;

/// Searches every position on the calling thread. Returns nothing once `signals.stop` is set.
std::optional<Review> review_game(search::Searcher& searcher, const Game& game, const Effort& effort = {},
                                  const search::Signals& signals = {}, const Progress& progress = {});

}  // namespace ivory::review
