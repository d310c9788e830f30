#pragma once

#include <optional>

#include "chess/game.hpp"
#include "session/part.hpp"

namespace ivory::session {

/// The next game's start, and the board on which one is edited. Changing it is refused while a game runs.
class SetupEditor : Part {
public:
    using Part::Part;

    const Position& next_start() const { return next_.position(); }
    /// The same, with any moves that were given to reach it. Analysis sees them; the next game does not.
    const Game& next_game() const { return next_; }
    /// Each puts the start on view.
    void set_next_start(const Position& position) { set_next_start(Game{position}); }
    void set_next_start(const Game& game);
    /// By number, or at random. Returns the number.
    int set_next_chess960(std::optional<int> number = {});

    /// Starts to edit an empty board, with White to move.
    void begin();
    bool active() const { return active_; }
    void require_inactive() const;
    /// The board and the first mover so far.
    const Setup& draft() const { return draft_; }

    // Each is refused unless active().
    /// An empty piece clears the square.
    void place(Square square, Piece piece);
    void set_first_mover(Colour colour);
    /// Replaces all the men.
    void fill(const Board& board);
    /// Refused, with the rule that fails, unless the position may be played.
    void finish();
    void cancel();

    /// For Play. The start after this one is the classical one.
    Position take_next_start();

private:
    void require_active() const;

    Game next_;
    bool active_ = false;
    Setup draft_;
};

}  // namespace ivory::session
