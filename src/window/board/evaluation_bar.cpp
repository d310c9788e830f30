#include "window/board/evaluation_bar.hpp"

#include <cmath>
#include <utility>

#include "notation/score_text.hpp"
#include "review/scale.hpp"
#include "window/style/colours.hpp"
#include "window/style/painting.hpp"
#include "window/style/theme.hpp"

namespace ivory::window {
namespace {

/// Without a sign: the end of the bar at which it stands says who leads.
QString lead_text(Score score) {
    constexpr int one_digit = 995;
    return to_qstring(notation::score_text(score, std::abs(score.value()) < one_digit ? 1 : 0))
        .remove('+')
        .remove('-');
}

}  // namespace

EvaluationBar::EvaluationBar(QWidget* parent) : QWidget(parent) {
    setAccessibleName("Evaluation");
    animation_.setDuration(400);
    animation_.setEasingCurve(QEasingCurve::OutCubic);
    connect(&animation_, &QVariantAnimation::valueChanged, this, [this](const QVariant& share) {
        share_ = share.toDouble();
        update();
    });
}

void EvaluationBar::set_bottom(Colour bottom) {
    if (std::exchange(bottom_, bottom) != bottom) update();
}

void EvaluationBar::show_score(Score for_white) {
    if (std::exchange(score_, for_white) == for_white) return;
    animation_.stop();
    animation_.setKeyValues({{0, share_}, {1, review::human_expected_score(for_white)}});
    animation_.start();
}

void EvaluationBar::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter{this};
    painter.setRenderHint(QPainter::Antialiasing);
    QPainterPath column;
    column.addRoundedRect(rect(), 3, 3);
    painter.fillPath(column, QColor{colours::black_share});
    const double white_height = height() * share_;
    const double white_top = bottom_ == Colour::white ? height() - white_height : 0;
    painter.setClipRect(QRectF(0, white_top, width(), white_height));
    painter.fillPath(column, QColor{colours::white_share});
    painter.setClipping(false);
    painter.fillRect(QRectF(0, height() / 2.0 - 1, width(), 2), QColor{colours::warning});

    const Colour leader = score_ >= Score::draw() ? Colour::white : Colour::black;
    set_font(painter, width() * 0.4, true);
    painter.setPen(leader == Colour::white ? colours::background : colours::text);
    painter.drawText(rect().adjusted(0, 4, 0, -4),
                     Qt::AlignHCenter | (leader == bottom_ ? Qt::AlignBottom : Qt::AlignTop),
                     lead_text(score_));
}

}  // namespace ivory::window
