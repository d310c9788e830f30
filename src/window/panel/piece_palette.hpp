#pragma once

#include <QWidget>
#include <functional>
#include <optional>

#include "window/style/pieces.hpp"

namespace ivory::window {

/// The twelve men, an eraser and a pointer. One is chosen by a click, or a man is dragged out.
class PiecePalette : public QWidget {
public:
    /// `on_drop` hears where on the screen a dragged man was let go.
    PiecePalette(QWidget* parent, std::function<void(Piece, QPoint)> on_drop);

    /// What a click on the board puts there, which for the eraser is an empty piece. Absent for the pointer.
    std::optional<Piece> stamp() const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    QRect cell(int place) const;
    std::optional<int> place_at(QPoint point) const;

    std::function<void(Piece, QPoint)> on_drop_;
    int chosen_;
    std::optional<int> pressed_;
    PiecePictures pictures_;
};

}  // namespace ivory::window
