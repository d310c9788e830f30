#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "chess/game.hpp"
#include "platform/random.hpp"
#include "search/searcher.hpp"

namespace ivory::player {

/// What every way of picking a move is given.
struct Turn {
    const Game& game;
    const search::Limits& limits;
    const search::Signals& signals;
    Random& random;

    const Position& position() const { return game.position(); }
    std::vector<Move> choices() const { return search::root_moves(position(), limits); }
    /// Whether a stop or the clock calls for a move at once.
    bool must_stop() const;
    /// Each is as likely as the next.
    Move any_of(const std::vector<Move>& moves) const { return moves[random.below(moves.size())]; }

    /// A report of one line.
    search::Report report(std::vector<Move> moves, Score score, int depth, std::uint64_t nodes) const;
    /// A report of one move, scored by the position that it leaves.
    search::Report report(Move move) const;
};

/// The mover's men less the opponent's, in centipawns.
Score material(const Position& position);

/// For the side to move, if the game has ended `ply` plies from the root.
std::optional<Score> terminal_score(const Game& game, int ply);

}  // namespace ivory::player
