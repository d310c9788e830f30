#pragma once

#include <QFrame>

#include "window/actions.hpp"

class QLabel;
class QLayout;
class QPlainTextEdit;
class QToolButton;

namespace ivory::window {

class MoveTable;
class ReviewChart;

/// Beside the board: the state of play, and below it the game's moves and buttons, or the tools of set-up.
class SidePanel : public QFrame {
public:
    SidePanel(QWidget* parent, Controller& controller, const Actions& actions, QWidget& setup_tools);

    void refresh();

private:
    void go_to(int ply);
    QLayout* step_buttons();
    QLayout* game_buttons();
    QToolButton* button(Action action);
    void show_moves();
    void show_note(const QString& detail);

    Controller& controller_;
    const Actions& actions_;
    QWidget& setup_tools_;
    QLabel* heading_;
    QLabel* note_;
    QWidget* game_tools_;
    MoveTable* moves_;
    QPlainTextEdit* comment_;
    ReviewChart* chart_;
    QLabel* score_;
    QToolButton* hint_button_ = nullptr;
    QToolButton* pause_button_ = nullptr;
};

}  // namespace ivory::window
