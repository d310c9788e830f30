#pragma once

#include <QTableView>
#include <functional>

#include "review/review.hpp"

namespace ivory::window {

/// The moves of a game, a pair to a row.
class MoveTable : public QTableView {
public:
    /// `on_click` is given the number of plies up to and including the clicked move.
    MoveTable(QWidget* parent, std::function<void(int)> on_click);

    /// `review`, if there is one, marks the faulty moves.
    void show_game(const Game& game, const review::Review* review, int shown_ply);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    class Model;
    Model* model_;
};

}  // namespace ivory::window
