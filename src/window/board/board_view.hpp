#pragma once

#include <QBasicTimer>
#include <QWidget>
#include <optional>
#include <vector>

#include "chess/move.hpp"
#include "formats/shapes.hpp"
#include "window/board/animation.hpp"
#include "window/board/promotion_picker.hpp"
#include "window/style/pieces.hpp"

namespace ivory::window {

/// What the board shows.
struct BoardScene {
    struct Mark {
        Square from;
        Square to;
        QRgb colour;
        QString label{};  ///< For an arrow.
    };

    Board board;
    Colour bottom = Colour::white;
    Square check{};
    std::vector<Mark> tints{};  ///< Each colours its two squares.
    std::vector<Mark> arrows{};
    std::vector<formats::Shape> shapes{};  ///< The game's own arrows and circles.
};

/// Castling is marked by the king's destination, or by the rook if the king stays put (Chess960).
inline BoardScene::Mark mark_of(Move move, QRgb colour) {
    const bool king_steps_aside = move.is_castling() && move.king_destination() != move.from();
    return {move.from(), king_steps_aside ? move.king_destination() : move.to(), colour};
}

/// What the mouse means on the board: one thing in a game, another in set-up.
class BoardControl {
public:
    BoardControl() = default;
    virtual ~BoardControl() = default;
    BoardControl(const BoardControl&) = delete;
    BoardControl& operator=(const BoardControl&) = delete;

    /// Called first for each press. Returning true stops the board from handling it.
    virtual bool handle_press(Square square, Qt::MouseButton button) = 0;
    virtual bool can_pick_up(Square square) const = 0;
    virtual std::vector<Square> destinations(Square from) const = 0;
    /// Called for a press on a piece that cannot be picked up.
    virtual void explain_refusal(Square square) = 0;
    /// `to` is no square if the piece was dropped off the board.
    virtual void drop(Square from, Square to) = 0;
    /// Called for a click or a drag with the right button.
    virtual void draw(formats::Shape /*shape*/) {}
};

/// Draws the board, and turns clicks and drags into calls of a BoardControl. It knows no rules.
class BoardView : public QWidget {
public:
    explicit BoardView(QWidget* parent);

    void set_control(BoardControl& control);
    void show_scene(BoardScene scene);
    /// The picker closes without a choice on a click elsewhere, or when the board changes.
    void ask_promotion(PromotionPicker picker);
    /// Puts back the held piece, and closes the promotion picker.
    void cancel_move();

    BoardGrid grid() const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void timerEvent(QTimerEvent* event) override;

private:
    struct HeldPiece {
        Square from;
        std::vector<Square> destinations;
        bool picked_twice = false;  ///< A second click on the man puts it back.
        std::optional<QPointF> dragged_to;
    };

    void press(Square square, QPointF point);
    void choose_promotion(Square square);
    void drop(Square to, bool dragged);
    void hover(Square square);
    void start_animations(const Board& next);
    bool is_destination(Square square) const;

    void draw_marks(QPainter& painter) const;
    void draw_shapes(QPainter& painter) const;
    void draw_men(QPainter& painter);

    BoardControl* control_ = nullptr;
    BoardScene scene_;
    std::optional<HeldPiece> held_;
    std::optional<PromotionPicker> picker_;
    std::optional<formats::Shape> drawn_;  ///< While the right button is down.
    Square hovered_;
    Square dragged_from_;  ///< This square's piece was dragged into place, so it is not animated.
    std::vector<Animation> animations_;
    QBasicTimer frames_;  ///< Runs only during an animation.
    PiecePictures pictures_;
};

}  // namespace ivory::window
