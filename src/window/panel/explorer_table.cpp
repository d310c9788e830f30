#include "window/panel/explorer_table.hpp"

#include <QHeaderView>
#include <array>
#include <utility>

#include "notation/san.hpp"
#include "window/style/theme.hpp"

namespace ivory::window {

ExplorerTable::ExplorerTable(QWidget* parent, std::function<void(Move)> on_click)
    : QTableWidget(0, 3, parent) {
    setAccessibleName("Moves played");
    setHorizontalHeaderLabels({"Move", "Games", "Score"});
    setEditTriggers(NoEditTriggers);
    setSelectionMode(NoSelection);
    setFocusPolicy(Qt::NoFocus);
    setFrameShape(NoFrame);
    setShowGrid(false);
    setAlternatingRowColors(true);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
    viewport()->setCursor(Qt::PointingHandCursor);
    verticalHeader()->hide();
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 4);
    horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    horizontalHeader()->setSectionsClickable(false);
    horizontalHeader()->setDefaultAlignment(Qt::AlignRight | Qt::AlignVCenter);
    horizontalHeaderItem(0)->setTextAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    connect(this, &QTableWidget::cellClicked, this,
            [this, on_click = std::move(on_click)](int row) { on_click(moves_.at(row).move); });
}

void ExplorerTable::show_moves(const std::shared_ptr<const formats::Explorer>& explorer,
                               const Position& position) {
    setVisible(explorer != nullptr);
    if (!explorer || (explorer == explorer_.lock() && position == position_)) return;
    explorer_ = explorer;
    position_ = position;
    moves_ = explorer->moves(position);
    setToolTip("<p>" + to_qstring(explorer->description()).toHtmlEscaped());
    horizontalHeaderItem(2)->setText(to_qstring(name_of(position.side_to_move())) + " scores");
    setRowCount(static_cast<int>(moves_.size()));
    for (int row = 0; row < rowCount(); ++row) {
        const formats::ExploredMove& played = moves_[row];
        const std::array texts{to_qstring(notation::to_san(position, played.move)),
                               QString::number(played.games), to_qstring(played.score_text())};
        for (int column = 0; column < columnCount(); ++column) {
            auto* cell = make<QTableWidgetItem>(texts[column]);
            cell->setTextAlignment((column == 0 ? Qt::AlignLeft : Qt::AlignRight) | Qt::AlignVCenter);
            setItem(row, column, cell);
        }
    }
    scrollToTop();
}

}  // namespace ivory::window
