#pragma once

#include <QWidget>
#include <functional>

#include "review/review.hpp"

namespace ivory::window {

/// A chart of White's winning chances with a dot on each error, above each side's accuracy.
class ReviewChart : public QWidget {
public:
    /// `on_click` is given the ply under the mouse, on a press and all through a drag.
    ReviewChart(QWidget* parent, std::function<void(int)> on_click);

    /// Null hides the chart.
    void show_review(const review::Review* review, int shown_ply);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    QRectF plot() const;
    int last_ply() const { return static_cast<int>(review_.positions.size()) - 1; }
    QPointF point_of(int ply) const;
    void draw_accuracy(QPainter& painter) const;

    std::function<void(int)> on_click_;
    review::Review review_;
    int shown_ply_ = 0;
};

}  // namespace ivory::window
