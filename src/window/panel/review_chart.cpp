#include "window/panel/review_chart.hpp"

#include <QMouseEvent>
#include <algorithm>
#include <utility>

#include "review/move_stats.hpp"
#include "window/style/colours.hpp"
#include "window/style/painting.hpp"
#include "window/style/theme.hpp"

namespace ivory::window {

ReviewChart::ReviewChart(QWidget* parent, std::function<void(int)> on_click)
    : QWidget(parent), on_click_(std::move(on_click)) {
    setAccessibleName("Review");
    setCursor(Qt::PointingHandCursor);
    setMinimumHeight(4 * fontMetrics().height());
    setMaximumHeight(7 * fontMetrics().height());
}

void ReviewChart::show_review(const review::Review* review, int shown_ply) {
    if (review != nullptr) review_ = *review;
    shown_ply_ = shown_ply;
    setVisible(review != nullptr);
    update();
}

QRectF ReviewChart::plot() const { return rect().adjusted(0, 0, 0, -fontMetrics().height() - 4); }

QPointF ReviewChart::point_of(int ply) const {
    constexpr double margin = 5;  // For the dots.
    const QRectF inner = plot().adjusted(margin, margin, -margin, -margin);
    return {inner.left() + inner.width() * ply / std::max(1, last_ply()),
            inner.bottom() - inner.height() * review_.expected(ply)};
}

void ReviewChart::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter{this};
    painter.setRenderHint(QPainter::Antialiasing);
    const QRectF box = plot();
    painter.fillRect(box, QColor{colours::black_share});
    QPainterPath white{box.bottomLeft()};
    white.lineTo(box.left(), point_of(0).y());
    for (int ply = 0; ply <= last_ply(); ++ply) white.lineTo(point_of(ply));
    white.lineTo(box.right(), point_of(last_ply()).y());
    white.lineTo(box.bottomRight());
    painter.fillPath(white, QColor{colours::white_share});
    painter.fillRect(QRectF{box.left(), box.center().y() - 0.5, box.width(), 1}, QColor{colours::faint_text});
    if (shown_ply_ <= last_ply())
        painter.fillRect(QRectF{point_of(shown_ply_).x() - 1, box.top(), 2, box.height()},
                         QColor{colours::turn});

    painter.setPen(round_pen(colours::background, 1));
    for (int ply = 1; ply <= last_ply(); ++ply) {
        const review::Verdict verdict = review_.verdict(ply - 1);
        painter.setBrush(QColor{colour_of_mark(mark_of(verdict), colours::text)});
        if (verdict != review::Verdict::sound) painter.drawEllipse(point_of(ply), 3.5, 3.5);
    }
    draw_accuracy(painter);
}

void ReviewChart::draw_accuracy(QPainter& painter) const {
    QStringList sides;
    for (const Colour colour : both_colours)
        if (const auto accuracy = review::MoveStats{review_, colour}.accuracy())
            sides << QString{"%1 %2%"}.arg(to_qstring(name_of(colour))).arg(qRound(*accuracy));
    QString text = sides.join(", ");
    const QString in_full = "Accuracy: " + text;
    if (fontMetrics().horizontalAdvance(in_full) <= width()) text = in_full;
    painter.setPen(colours::faint_text);
    painter.drawText(rect(), Qt::AlignHCenter | Qt::AlignBottom, text);
}

void ReviewChart::mousePressEvent(QMouseEvent* event) { mouseMoveEvent(event); }

void ReviewChart::mouseMoveEvent(QMouseEvent* event) {
    if (last_ply() < 1) return;
    const double along =
        (event->position().x() - point_of(0).x()) / (point_of(last_ply()).x() - point_of(0).x());
    on_click_(qRound(std::clamp(along, 0.0, 1.0) * last_ply()));
}

}  // namespace ivory::window
