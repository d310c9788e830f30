#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "chess/game.hpp"
#include "chess/score.hpp"
#include "search/limits.hpp"

namespace ivory::search {

/// Whether a score is exact, or a bound on the true one. The values combine as bits.
enum class Bound : std::uint8_t { none, upper, lower, exact };

/// A line of play. Its moves are legal and stop where the game would end; an exact mate has all of them.
struct Line {
    Score score;  ///< For the side to move at the root.
    Bound bound = Bound::exact;
    int depth = 0;
    int selective_depth = 0;
    std::vector<Move> moves;
    Value value{};         ///< The score before its conversion to centipawns, for the trainer.
    bool is_draw = false;  ///< Whether it leads to a draw by rule, by tablebase or by a known endgame.
};

/// Converts a line of the search for users: scores it in centipawns, cuts it where the game would end, and
/// turns a mate into a bound unless the moves reach it.
Line for_display(Line line, const Game& game);

/// How far the mate search came.
struct MateProof {
    enum class Result : std::uint8_t { cut_short, mate, no_mate };

    Result result = Result::cut_short;
    int searched_moves = 0;  ///< Every mate of up to this many moves was looked for.
    std::uint64_t nodes = 0;
};

/// What a search knows so far.
struct Report {
    /// Best first, and never empty. With no legal move there is one line, of depth 0 and without moves.
    std::vector<Line> lines;
    std::uint64_t nodes = 0;  ///< One for each move made.
    std::uint64_t tablebase_hits = 0;
    Milliseconds elapsed{0};
    int hashfull = 0;                       ///< Per mille.
    std::size_t missing_threads = 0;        ///< Threads that the system refused. Set only in a final report.
    std::optional<MateProof> mate_proof{};  ///< Only in the final report of a search for a mate.

    const Line& best() const { return lines.front(); }
    Move best_move() const { return best().moves.empty() ? Move{} : best().moves.front(); }
};

using Listener = std::function<void(const Report&)>;
using LineListener = std::function<void(const Line&)>;

/// The root move that is about to be searched.
struct CurrentMove {
    Move move;
    int number = 0;  ///< From 1, in the order of the search.
    int depth = 0;
};

/// Hears what happens within the iterations, once a search has gone on for long. Either may be empty.
struct DetailListener {
    Milliseconds after{3000};
    /// After a fail-high, a fail-low, and each MultiPV line but the last. Lines differ in depth then.
    Listener on_lines;
    std::function<void(const CurrentMove&)> on_move;
};

}  // namespace ivory::search
