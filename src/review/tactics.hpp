#pragma once

// The tactic by which a line of play wins material or mates.

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "chess/game.hpp"

namespace ivory::review {

enum class Tactic : std::uint8_t {
    none,
    fork,
    pin,
    skewer,
    discovered_attack,
    trapped_piece,
    removing_the_defender,
    deflection
};

/// `a fork`, as in "loses the rook to a fork". It is empty for a trapped piece, which is worded otherwise.
std::string_view name_of(Tactic tactic);

struct FoundTactic {
    Tactic tactic = Tactic::none;
    PieceType victim = PieceType::none;  ///< The man that it wins, if any.
};

/// The line starts with a move of the side that gains, and the gain or the mate takes `plies`. The capture
/// of a pawn is a tactic's point only if the line `wins_only_pawns`.
FoundTactic tactic_in(const Game& line, std::size_t plies, bool wins_only_pawns);

/// Whether the move takes a man that nothing defends.
bool takes_hanging_piece(const Position& position, Move move);

/// The position is checkmate. True if a rook or queen gives it along the back rank, and the king's own men
/// shut it in.
bool is_back_rank_mate(const Position& position);

}  // namespace ivory::review
