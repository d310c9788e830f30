#pragma once

#include <QWidget>
#include <functional>
#include <optional>

#include "window/style/pieces.hpp"

namespace ivory::window {

/// The twelve men, an eraser and a pointer. One is chosen by a click, or a man is dragged out.
class PiecePalette : public QWidget {
public:
    /// `on_drop` gets the screen position at which a dragged piece was released.
    PiecePalette(QWidget* parent, std::function<void(Piece, QPoint)> on_drop);

    /// What a click on the board puts there: an empty piece for the eraser, and nothing for the pointer.
    std::optional<Piece> selected_piece() const;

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
