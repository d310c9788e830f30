#include "window/panel/move_table.hpp"

#include <QAbstractTableModel>
#include <QHeaderView>
#include <algorithm>
#include <utility>
#include <vector>

#include "notation/san.hpp"
#include "window/panel/review_chart.hpp"
#include "window/style/colours.hpp"
#include "window/style/theme.hpp"

namespace ivory::window {

/// Column 0 is the move's number. Only the rows on view are ever put into SAN.
class MoveTable::Model : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    /// Says whether anything changed.
    bool take(const Game& game, std::vector<review::Verdict> verdicts, int shown_ply) {
        const bool same_game =
            game.start() == game_.start() && std::ranges::equal(game.moves(), game_.moves());
        if (same_game && verdicts == verdicts_ && shown_ply == shown_ply_) return false;
        verdicts_ = std::move(verdicts);
        shown_ply_ = shown_ply;
        if (!same_game) {
            beginResetModel();
            game_ = game;
            endResetModel();
        }
        return true;
    }

    /// From 1; 0 if the cell holds no move.
    int ply_at(const QModelIndex& cell) const {
        const int ply = 2 * cell.row() + cell.column() - skipped();
        return cell.column() > 0 && ply <= plies() ? ply : 0;
    }
    QModelIndex shown_row() const { return index(std::max(0, shown_ply_ + skipped() - 1) / 2, 0); }

    int rowCount(const QModelIndex& /*parent*/) const override {
        return plies() == 0 ? 0 : (plies() + skipped() + 1) / 2;
    }
    int columnCount(const QModelIndex& /*parent*/) const override { return 3; }

    QVariant data(const QModelIndex& cell, int role) const override {
        if (cell.column() == 0) return number_data(cell.row(), role);
        const int ply = ply_at(cell);
        if (ply == 0) return {};
        const review::Verdict verdict = verdicts_[ply - 1];
        if (role == Qt::DisplayRole)
            return ' ' + to_qstring(notation::to_san(game_.positions()[ply - 1], game_.moves()[ply - 1])) +
                   to_qstring(review::mark_of(verdict));
        if (role == Qt::ForegroundRole && ply != shown_ply_) return QColor{colour_of(verdict)};
        if (role == Qt::BackgroundRole && ply == shown_ply_) return QColor{colours::accent};
        return {};
    }

private:
    QVariant number_data(int row, int role) const {
        if (role == Qt::DisplayRole) return game_.start().move_number() + row;
        if (role == Qt::ForegroundRole) return QColor{colours::faint_text};
        if (role == Qt::TextAlignmentRole) return static_cast<int>(Qt::AlignCenter);
        return {};
    }

    int plies() const { return static_cast<int>(game_.moves().size()); }
    /// White's first cell stays empty if Black begins.
    int skipped() const { return game_.start().side_to_move() == Colour::black ? 1 : 0; }

    Game game_;
    std::vector<review::Verdict> verdicts_;  ///< One for each move.
    int shown_ply_ = 0;
};

MoveTable::MoveTable(QWidget* parent, std::function<void(int)> on_click)
    : QTableView(parent), model_(make<Model>(this)) {
    QTableView::setModel(model_);
    setAccessibleName("Moves");
    setShowGrid(false);
    setSelectionMode(NoSelection);
    setFocusPolicy(Qt::NoFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
    verticalHeader()->hide();
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 10);
    horizontalHeader()->hide();
    horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    horizontalHeader()->setSectionResizeMode(0, QHeaderView::Fixed);
    setColumnWidth(0, fontMetrics().horizontalAdvance("000000"));
    connect(this, &QTableView::pressed, this, [this, show = std::move(on_click)](const QModelIndex& cell) {
        if (const int ply = model_->ply_at(cell)) show(ply);
    });
}

void MoveTable::show_game(const Game& game, const review::Review* review, int shown_ply) {
    std::vector verdicts(game.moves().size(), review::Verdict::sound);
    const std::size_t reviewed =
        review != nullptr ? std::min(verdicts.size(), review->game.moves().size()) : 0;
    for (std::size_t ply = 0; ply < reviewed; ++ply) verdicts[ply] = review->verdict(ply);
    if (!model_->take(game, std::move(verdicts), shown_ply)) return;
    scrollTo(model_->shown_row());
    viewport()->update();
}

void MoveTable::resizeEvent(QResizeEvent* event) {
    QTableView::resizeEvent(event);
    scrollTo(model_->shown_row());
}

}  // namespace ivory::window
