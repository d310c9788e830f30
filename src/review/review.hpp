#pragma once

// A game, judged move by move. A move's loss is the fall in its player's expected score.

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "chess/game.hpp"
#include "chess/score.hpp"
#include "review/scale.hpp"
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
    Score score;  ///< For White, in centipawns.
    std::vector<Move> best_line{};
};

/// Moves count from 0, and move `ply` leads from position `ply` to position `ply + 1`.
struct Review {
    Game game;
    std::vector<PositionScore> positions;  ///< One for each of `game.positions()`.
    Scale scale = Scale::human;
    std::array<std::optional<int>, 2> ratings{};  ///< The players', by colour, if the game states them.

    Colour mover(std::size_t ply) const { return game.positions()[ply].side_to_move(); }
    Score score_for(Colour colour, std::size_t position) const;
    /// White's expected score, from 0 to 1.
    double expected(std::size_t position) const;
    /// From 0 to 1. The search's own choice and a null move lose nothing, and are always sound.
    double loss(std::size_t ply) const;
    Verdict verdict(std::size_t ply) const;

    /// The plies of that side's mistakes and blunders, in order.
    std::vector<std::size_t> mistakes(Colour colour) const;
    /// From 0 to 100; nothing for a side that made no move.
    std::optional<double> accuracy(Colour colour) const;
};

/// Totals over any set of moves that were reviewed on one scale.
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
    double total_accuracy_ = 0;
};

/// Searches the game's present position.
PositionScore score_position(search::Searcher& searcher, const Game& game, const search::Limits& limits,
                             const search::Signals& signals);
/// The same for a game that stops there, so that a draw by the rules counts.
PositionScore score_last_position(search::Searcher& searcher, const Game& game, const search::Limits& limits,
                                  const search::Signals& signals);

/// A search that is cut short may leave a line of one move. This continues the lines before and after the
/// move at `ply`, so that a reason can be read off them. The scores stay.
void extend_lines(search::Searcher& searcher, Review& review, std::size_t ply, const search::Signals& signals,
                  search::Limits limits = {});

/// Called with how many positions have been searched, and how many there are.
using Progress = std::function<void(std::size_t done, std::size_t total)>;

/// Searches every position on the calling thread. Returns nothing once `signals.stop` is set.
std::optional<Review> review_game(search::Searcher& searcher, const Game& game, const Effort& effort = {},
                                  const search::Signals& signals = {}, const Progress& progress = {},
                                  Scale scale = Scale::human);

}  // namespace ivory::review
