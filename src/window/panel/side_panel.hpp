#pragma once

#include <QFrame>
#include <functional>
#include <map>

#include "window/actions.hpp"

class QLabel;
class QLayout;
class QToolButton;

namespace ivory::window {

class ExplorerTable;
class LinesPanel;
class MoveList;
class ReviewChart;

/// Beside the board: the state of play, and below it the game's moves and buttons, or the tools of set-up.
class SidePanel : public QFrame {
public:
    /// `play` enters a move that was clicked in the best lines.
    SidePanel(QWidget* parent, Controller& controller, const Actions& actions, QWidget& setup_tools,
              const std::function<void(Move)>& play);

    void refresh();

private:
    MoveList* make_move_list();
    QLayout* step_buttons();
    QLayout* game_buttons();
    QToolButton* button(Action action);
    void show_moves();
    void show_buttons();
    void show_note(const QString& detail);

    Controller& controller_;
    session::Session& session_;
    const session::State& state_ = session_.state();
    const Actions& actions_;
    QWidget& setup_tools_;
    QLabel* heading_;
    QLabel* note_;
    QWidget* game_tools_;
    LinesPanel* lines_;
    QLabel* opening_;
    MoveList* moves_;
    ExplorerTable* explored_;
    ReviewChart* chart_;
    QLabel* footer_;
    std::map<Action, QToolButton*> game_buttons_;
    unsigned listed_version_ = 0;  ///< Of the tree that the move list shows; 0 if it shows none.
};

}  // namespace ivory::window
