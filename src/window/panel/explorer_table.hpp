#pragma once

#include <QTableWidget>
#include <functional>
#include <memory>
#include <vector>

#include "formats/explorer.hpp"

namespace ivory::window {

/// The moves played in the position on view, with their games and score. A click on one plays it.
class ExplorerTable : public QTableWidget {
public:
    ExplorerTable(QWidget* parent, std::function<void(Move)> on_click);

    /// It hides itself without an explorer.
    void show_moves(const std::shared_ptr<const formats::Explorer>& explorer, const Position& position);

private:
    std::weak_ptr<const formats::Explorer> explorer_;
    Position position_;
    std::vector<formats::ExploredMove> moves_;
};

}  // namespace ivory::window
