#pragma once

#include <array>

#include "window/board/board_view.hpp"
#include "window/desk.hpp"

class QPushButton;

namespace ivory::window {

class PiecePalette;

/// The palette and the buttons of set-up, and what the mouse does on the board meanwhile.
class SetupPanel : public QWidget, public BoardControl {
public:
    SetupPanel(QWidget* parent, Desk& desk, BoardView& board);

    void refresh();

    bool take_press(Square square, Qt::MouseButton button) override;
    bool may_lift(Square square) const override;
    std::vector<Square> destinations(Square /*from*/) const override { return {}; }
    void refuse_lift(Square /*square*/) override {}
    void put_down(Square from, Square to) override;

private:
    QPushButton* button(const char* label, std::function<void()> command);

    Desk& desk_;
    session::Session& session_;
    PiecePalette* palette_;
    std::array<QPushButton*, 2> first_mover_{};
};

}  // namespace ivory::window
