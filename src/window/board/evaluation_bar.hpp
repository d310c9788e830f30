#pragma once

#include <QVariantAnimation>
#include <QWidget>

#include "chess/piece.hpp"
#include "chess/score.hpp"

namespace ivory::window {

/// A column beside the board, split between White and Black.
class EvaluationBar : public QWidget {
public:
    explicit EvaluationBar(QWidget* parent);

    void set_bottom(Colour bottom);
    void show_score(Score for_white);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Colour bottom_ = Colour::white;
    Score score_;
    double share_ = 0.5;  ///< As drawn, which lags the score during the animation.
    QVariantAnimation animation_;
};

}  // namespace ivory::window
