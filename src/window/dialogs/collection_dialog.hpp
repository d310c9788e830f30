#pragma once

#include <QDialog>
#include <atomic>
#include <filesystem>
#include <functional>
#include <optional>

#include "formats/game_file.hpp"
#include "platform/thread.hpp"

class QLabel;
class QLineEdit;
class QTableView;

namespace ivory::window {

class CollectionModel;

/// The games of a file, with a filter. It fills from another thread, and can be used meanwhile.
class CollectionDialog : public QDialog {
public:
    using TakeGame = std::function<bool(formats::GameSummary)>;
    using ListGames = std::function<void(const TakeGame&)>;

    /// My games are listed with their openings, and the newest is offered. With `list`, it shows only the
    /// games that this hands over.
    CollectionDialog(QWidget& parent, std::filesystem::path file, formats::ReadOptions reading,
                     bool is_mine = false, ListGames list = {});
    ~CollectionDialog() override { closing_ = true; }

    const std::filesystem::path& file() const { return file_; }
    const formats::ReadOptions& reading() const { return reading_; }
    bool is_mine() const { return is_mine_; }
    /// Whether the file has been changed or removed since it was read.
    bool is_stale() const;
    /// Shows the list as it was left, and returns the chosen game's number.
    std::optional<int> ask_game();

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void read_file();
    void show_count();

    std::filesystem::path file_;
    formats::ReadOptions reading_;
    bool is_mine_;
    ListGames list_;
    std::filesystem::file_time_type file_time_;
    CollectionModel* model_;
    QLineEdit* filter_;
    QTableView* table_;
    QLabel* count_;
    QString progress_ = ", reading…";  ///< What follows the count: this, an error, or nothing.
    std::atomic<bool> closing_ = false;
    Thread reader_;  ///< Last, so that it ends before the rest goes.
};

}  // namespace ivory::window
