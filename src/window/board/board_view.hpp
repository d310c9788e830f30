#pragma once

#include <QBasicTimer>
#include <QWidget>
#include <optional>
#include <vector>

#include "window/board/motion.hpp"
#include "window/board/promotion_picker.hpp"
#include "window/style/pieces.hpp"

namespace ivory::window {

/// What the board shows.
struct BoardScene {
    struct Mark {
        Square from;
        Square to;
        QRgb colour;
    };

    Board board;
    Colour bottom = Colour::white;
    Square check{};
    std::vector<Mark> tints{};  ///< Each colours its two squares.
    std::vector<Mark> arrows{};
};

/// What the mouse means on the board: one thing in a game, another in set-up.
class BoardControl {
public:
    BoardControl() = default;
    virtual ~BoardControl() = default;
    BoardControl(const BoardControl&) = delete;
    BoardControl& operator=(const BoardControl&) = delete;

    /// Hears each press first, and says whether it has dealt with it.
    virtual bool take_press(Square square, Qt::MouseButton button) = 0;
    virtual bool may_lift(Square square) const = 0;
    virtual std::vector<Square> destinations(Square from) const = 0;
    /// A press on a man that may not be lifted.
    virtual void refuse_lift(Square square) = 0;
    /// A man was put down. `to` is no square if that was off the board.
    virtual void put_down(Square from, Square to) = 0;
};

/// Draws the board, and turns clicks and drags into calls of a BoardControl. It knows no rules.
class BoardView : public QWidget {
public:
    explicit BoardView(QWidget* parent);

    void set_control(BoardControl& control);
    void show_scene(BoardScene scene);
    /// The picker closes without a choice on a click elsewhere, or when the board changes.
    void ask_promotion(PromotionPicker picker);
    /// Puts back the man in hand, and closes the picker.
    void let_go();

    BoardGrid grid() const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void timerEvent(QTimerEvent* event) override;

private:
    /// A man that has been picked up.
    struct Hand {
        Square from;
        std::vector<Square> destinations;
        bool picked_twice = false;  ///< A second click on the man puts it back.
        std::optional<QPointF> dragged_to;
    };

    void press(Square square, QPointF point);
    void choose_promotion(Square square);
    void put_down(Square to, bool dragged);
    void hover(Square square);
    void start_motions(const Board& next);
    bool reaches(Square square) const;

    void draw_marks(QPainter& painter) const;
    void draw_men(QPainter& painter);

    BoardControl* control_ = nullptr;
    BoardScene scene_;
    std::optional<Hand> hand_;
    std::optional<PromotionPicker> picker_;
    Square hovered_;
    Square carried_from_;  ///< The mouse has already carried this square's man, so it must not slide.
    std::vector<Motion> motions_;
    QBasicTimer frames_;  ///< Runs only while a man is in motion.
    PiecePictures pictures_;
};

}  // namespace ivory::window
