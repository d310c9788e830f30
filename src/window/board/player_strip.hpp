#pragma once

#include <QBasicTimer>
#include <QWidget>

#include "session/session.hpp"
#include "window/style/pieces.hpp"

namespace ivory::window {

/// Above or below the board: a player's name, captures and clock.
class PlayerStrip : public QWidget {
public:
    PlayerStrip(QWidget* parent, const session::Session& session);

    void show_side(Colour colour);

protected:
    void paintEvent(QPaintEvent* event) override;
    void timerEvent(QTimerEvent* event) override;

private:
    void schedule_tick();
    // Each shrinks `room` by the space that it used.
    void draw_clock(QPainter& painter, QRect& room) const;
    void draw_name(QPainter& painter, QRect& room) const;
    void draw_captures(QPainter& painter, QRect& room);

    const session::Session& session_;
    Colour colour_ = Colour::white;
    QBasicTimer tick_;  ///< Set for the next change of the clock's digits, while it runs.
    PiecePictures pictures_;
};

}  // namespace ivory::window
