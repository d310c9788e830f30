#pragma once

#include <functional>

#include "window/board/board_view.hpp"
#include "window/desk.hpp"

namespace ivory::window {

/// The mouse in a game: moves, and a premove while the computer thinks.
class PlayControl : public BoardControl {
public:
    /// `start_game` is called for a move made before any game, and says whether it started one.
    PlayControl(Desk& desk, BoardView& board, std::function<bool()> start_game);

    BoardScene scene(bool best_move_arrow) const;
    /// Plays the premove once its turn has come, or drops it if it is then illegal.
    void play_due_premove();

    bool take_press(Square square, Qt::MouseButton button) override;
    bool may_lift(Square square) const override;
    std::vector<Square> destinations(Square from) const override;
    void refuse_lift(Square square) override;
    void put_down(Square from, Square to) override;

private:
    /// The side that the mouse may move, if any.
    std::optional<Colour> side_in_hand() const;
    void play(Move move);

    Desk& desk_;
    session::Session& session_;
    BoardView& board_;
    std::function<bool()> start_game_;
    Move premove_;  ///< Only its squares count.
    session::Session::Subscription subscription_;
};

}  // namespace ivory::window
