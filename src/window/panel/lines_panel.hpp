#pragma once

#include <QWidget>
#include <functional>
#include <optional>

#include "session/events.hpp"

namespace ivory::window {

/// The engine's best lines, one to a row with its score. A click on one plays its first move.
class LinesPanel : public QWidget {
public:
    LinesPanel(QWidget* parent, std::function<void(Move)> on_click);

    /// It keeps room for `rows` lines even without a result, so that nothing below it jumps.
    void show_lines(std::optional<session::SearchResult> result, int rows);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* /*event*/) override { update(); }
    void leaveEvent(QEvent* /*event*/) override { update(); }

private:
    int row_height() const { return fontMetrics().height() + 6; }
    /// The line in the row at that height, if it has a move.
    const search::Line* line_at(int y) const;

    std::function<void(Move)> on_click_;
    std::optional<session::SearchResult> result_;
};

}  // namespace ivory::window
