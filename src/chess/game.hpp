#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "chess/position.hpp"

namespace ivory {

/// How the rules end a game. In checkmate, the side to move has lost.
enum class Ending : std::uint8_t {
    none,
    checkmate,
    stalemate,
    repetition,
    fifty_moves,
    insufficient_material
};

inline constexpr int fifty_move_plies = 100;

/// A start and the moves played from it. Moves may go on past a draw that nobody claimed.
class Game {
public:
    explicit Game(const Position& start = Position{}) : positions_{start} {}

    const Position& start() const { return positions_.front(); }
    const Position& position() const { return positions_.back(); }
    std::span<const Move> moves() const { return moves_; }
    /// The start, then the position after each move.
    std::span<const Position> positions() const { return positions_; }

    /// The move must be legal, or a null move when not in check.
    void play(Move move);
    /// There must be a move to take back.
    void undo();
    /// The game as it stood after `plies`, without what is too long ago for a draw by rule to depend on.
    Game recent_at(std::size_t plies) const;

    /// How often the current position has stood on the board, this time included.
    int occurrences() const;
    Ending ending() const;
    /// As ending(), but faster, since it does not look for checkmate or stalemate.
    Ending draw_by_rule() const;

private:
    std::vector<Position> positions_;
    std::vector<Move> moves_;
};

}  // namespace ivory
