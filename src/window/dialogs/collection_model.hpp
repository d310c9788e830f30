#pragma once

#include <QAbstractTableModel>
#include <QStringList>
#include <vector>

#include "formats/game_file.hpp"

namespace ivory::window {

/// The rows of a collection's list that pass a filter.
class CollectionModel : public QAbstractTableModel {
public:
    struct Entry {
        explicit Entry(const formats::GameSummary& game);

        int number;
        QString cells;       ///< The other columns, with a tab between them.
        QString searchable;  ///< The same in lower case and without accents.
    };

    static constexpr int event_column = 5;
    static constexpr int opening_column = 6;

    using QAbstractTableModel::QAbstractTableModel;

    void append(const std::vector<Entry>& games);
    /// A game passes if each word is somewhere in its row. A number alone also puts that game first.
    void set_filter(const QString& text);

    int total() const { return static_cast<int>(games_.size()); }
    /// A study's chapters often have none.
    bool names_players() const { return names_players_; }
    int number_at(int row) const { return games_[rows_[row]].number; }

    int rowCount(const QModelIndex& /*parent*/ = {}) const override { return static_cast<int>(rows_.size()); }
    int columnCount(const QModelIndex& /*parent*/ = {}) const override;
    QVariant data(const QModelIndex& cell, int role) const override;
    QVariant headerData(int column, Qt::Orientation orientation, int role) const override;

private:
    /// Shows those that pass, of the games from this index on.
    void add_rows_from(std::size_t first);

    std::vector<Entry> games_;
    std::vector<std::size_t> rows_;  ///< Indices in `games_`.
    QStringList words_;
    int wanted_number_ = 0;
    bool names_players_ = false;
};

}  // namespace ivory::window
