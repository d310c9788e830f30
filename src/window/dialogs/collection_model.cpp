#include "window/dialogs/collection_model.hpp"

#include <algorithm>
#include <array>

#include "notation/encoding.hpp"
#include "window/style/theme.hpp"

namespace ivory::window {
namespace {

constexpr std::array column_names{"Game", "White", "Black", "Date", "Result", "Event or chapter", "Opening"};

/// So that `reti` finds Réti.
QString folded(const QString& text) { return to_qstring(notation::fold_case(text.toStdString())); }

}  // namespace

CollectionModel::Entry::Entry(const formats::GameSummary& game)
    : number(static_cast<int>(game.number)),
      cells(to_qstring(game.white + '\t' + game.black + '\t' + game.date + '\t' + game.result + '\t' +
                       (game.chapter.empty() ? game.event : game.chapter) + '\t' + game.opening)),
      searchable(folded(cells)) {}

void CollectionModel::append(const std::vector<Entry>& games) {
    games_.insert(games_.end(), games.begin(), games.end());
    for (const Entry& game : games)
        names_players_ =
            names_players_ || !(game.cells.startsWith("\t\t") || game.cells.startsWith("?\t?\t"));
    add_rows_from(games_.size() - games.size());
}

void CollectionModel::set_filter(const QString& text) {
    words_ = folded(text).simplified().split(' ', Qt::SkipEmptyParts);
    wanted_number_ = text.toInt();
    beginResetModel();
    rows_.clear();
    endResetModel();
    add_rows_from(0);
}

void CollectionModel::add_rows_from(std::size_t first) {
    const auto insert = [this](int row, const std::vector<std::size_t>& indices) {
        if (indices.empty()) return;
        beginInsertRows({}, row, row + static_cast<int>(indices.size()) - 1);
        rows_.insert(rows_.begin() + row, indices.begin(), indices.end());
        endInsertRows();
    };
    std::vector<std::size_t> passing;
    for (std::size_t at = first; at < games_.size(); ++at) {
        const Entry& game = games_[at];
        if (game.number == wanted_number_)
            insert(0, {at});
        else if (std::ranges::all_of(words_,
                                     [&](const QString& word) { return game.searchable.contains(word); }))
            passing.push_back(at);
    }
    insert(rowCount(), passing);
}

int CollectionModel::columnCount(const QModelIndex& /*parent*/) const { return column_names.size(); }

QVariant CollectionModel::data(const QModelIndex& cell, int role) const {
    if (role != Qt::DisplayRole) return {};
    const Entry& game = games_[rows_[cell.row()]];
    return cell.column() == 0 ? QString::number(game.number)
                              : game.cells.section('\t', cell.column() - 1, cell.column() - 1);
}

QVariant CollectionModel::headerData(int column, Qt::Orientation orientation, int role) const {
    return role == Qt::DisplayRole && orientation == Qt::Horizontal ? column_names.at(column) : QVariant{};
}

}  // namespace ivory::window
