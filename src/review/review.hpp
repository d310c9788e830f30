#pragma once

// A game, judged move by move. A move's loss is the fall in its player's expected score.

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "chess/game.hpp"
#include "chess/score.hpp"
#include "formats/eco.hpp"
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
    Score score;                    ///< For White, in centipawns.
    std::vector<Move> best_line{};  ///< In a saved review it may be empty.
    /// The best line mates, and the game's move is known to be slower.
    bool is_mate_missed = false;
};

/// What a saved review says about a move.
struct SavedVerdict {
    Verdict verdict = Verdict::sound;
    std::string reason{};  ///< As Reason::text(), if Ivory gave one.
};

/// A missed mate of up to this many moves is an error however far ahead the player stays.
inline constexpr int short_mate_moves = 3;

/// Moves count from 0, and move `ply` leads from position `ply` to position `ply + 1`.
struct Review {
    Game game;
    std::vector<PositionScore> positions;  ///< One for each of `game.positions()`.
    Scale scale = Scale::human;
    std::array<std::optional<int>, 2> ratings{};  ///< The players', by colour, if the game states them.
    std::size_t book_plies = 0;                   ///< How many of the first moves belong to a named opening.
    formats::Opening opening{};
    std::vector<SavedVerdict> saved{};  ///< One for each move if the review was read from a file, or none.

    Colour mover(std::size_t ply) const { return game.positions()[ply].side_to_move(); }
    Score score_for(Colour colour, std::size_t position) const;
    /// White's expected score, from 0 to 1.
    double expected(std::size_t position) const;
    /// From 0 to 1. The search's own choice and a null move lose nothing, and are always sound.
    double loss(std::size_t ply) const;
    Verdict verdict(std::size_t ply) const;

    /// The plies of that side's mistakes and blunders, in order.
    std::vector<std::size_t> mistakes(Colour colour) const;
    /// Those, and its missed short mates.
    std::vector<std::size_t> worth_retrying(Colour colour) const;
};

/// Searches the game's present position.
PositionScore score_position(search::Searcher& searcher, const Game& game, const search::Limits& limits,
                             const search::Signals& signals);
/// The same for a game that stops there, so that a draw by the rules counts.
PositionScore score_last_position(search::Searcher& searcher, const Game& game, const search::Limits& limits,
                                  const search::Signals& signals);

/// If the best line at `ply` mates and the game's move differs, looks for a mate as quick after that move. It
/// either takes that mate as the best line, or sets `is_mate_missed`, or runs out of nodes and does neither.
void check_missed_mate(search::Searcher& searcher, Review& review, std::size_t ply,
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
