#pragma once

#include <array>

#include "window/board/board_view.hpp"
#include "window/controller.hpp"

class QPushButton;

namespace ivory::window {

class PiecePalette;

/// The palette and the buttons of set-up, and what the mouse does on the board meanwhile.
class SetupPanel : public QWidget, public BoardControl {
public:
    SetupPanel(QWidget* parent, Controller& controller, BoardView& board);

    void refresh();

    bool handle_press(Square square, Qt::MouseButton button) override;
    bool can_pick_up(Square square) const override;
    std::vector<Square> destinations(Square /*from*/) const override { return {}; }
    void explain_refusal(Square /*square*/) override {}
    void drop(Square from, Square to) override;

private:
    QPushButton* button(const char* label, std::function<void()> command);

    Controller& controller_;
    session::Session& session_;
    PiecePalette* palette_;
    std::array<QPushButton*, 2> first_mover_{};
};

}  // namespace ivory::window
