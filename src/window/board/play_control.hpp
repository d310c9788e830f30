#pragma once

#include <functional>

#include "window/board/board_view.hpp"
#include "window/controller.hpp"

namespace ivory::window {

/// The mouse in a game: moves, variations, and a premove while the computer thinks.
class PlayControl : public BoardControl {
public:
    /// `may_start` is called for a move made before any game, and says whether to start one.
    PlayControl(Controller& controller, BoardView& board, std::function<bool()> may_start);

    BoardScene scene(bool best_move_arrow) const;
    /// Enters a move on the board on view. Before any game it starts one.
    void play(Move move);
    /// Plays the premove once its turn has come, or drops it if it is then illegal.
    void play_premove_if_due();

    bool handle_press(Square square, Qt::MouseButton button) override;
    bool can_pick_up(Square square) const override;
    std::vector<Square> destinations(Square from) const override;
    void explain_refusal(Square square) override;
    void drop(Square from, Square to) override;
    void draw(formats::Shape shape) override;

private:
    /// The side that the mouse may move, if any.
    std::optional<Colour> movable_side() const;

    Controller& controller_;
    session::Session& session_;
    const session::State& state_ = session_.state();
    BoardView& board_;
    std::function<bool()> may_start_;
    Move premove_;  ///< Only its squares count.
    session::Session::Subscription subscription_;
};

}  // namespace ivory::window
