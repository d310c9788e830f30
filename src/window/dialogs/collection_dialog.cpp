#include "window/dialogs/collection_dialog.hpp"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QScreen>
#include <QTableView>
#include <algorithm>
#include <exception>
#include <system_error>
#include <utility>

#include "window/dialogs/collection_model.hpp"
#include "window/style/theme.hpp"

namespace ivory::window {
namespace {

std::filesystem::file_time_type time_of(const std::filesystem::path& file) {
    std::error_code missing;
    return std::filesystem::last_write_time(file, missing);
}

void style_table(QTableView& table) {
    table.setAccessibleName("Games");
    table.setSelectionBehavior(QAbstractItemView::SelectRows);
    table.setSelectionMode(QAbstractItemView::SingleSelection);
    table.setFocusPolicy(Qt::NoFocus);
    table.setShowGrid(false);
    table.setWordWrap(false);
    table.setAlternatingRowColors(true);
    table.verticalHeader()->hide();
    table.verticalHeader()->setDefaultSectionSize(table.fontMetrics().height() + 8);
    QHeaderView& columns = *table.horizontalHeader();
    columns.setDefaultAlignment(Qt::AlignLeft);
    columns.setSectionsClickable(false);
    columns.setSectionResizeMode(QHeaderView::Stretch);
    for (const auto& [column, widest] : {std::pair{0, "0000000"}, {3, "0000.00.00"}, {4, "1/2-1/2"}}) {
        columns.setSectionResizeMode(column, QHeaderView::Fixed);
        columns.resizeSection(column, table.fontMetrics().horizontalAdvance(widest) + 16);
    }
}

}  // namespace

CollectionDialog::CollectionDialog(QWidget& parent, std::filesystem::path file, formats::ReadOptions reading,
                                   bool is_mine, ListGames list)
    : QDialog(&parent),
      file_(std::move(file)),
      reading_(std::move(reading)),
      is_mine_(is_mine),
      list_(std::move(list)),
      file_time_(time_of(file_)),
      model_(make<CollectionModel>(this)),
      filter_(make<QLineEdit>(this)),
      table_(make<QTableView>(this)),
      count_(plain_label(*this, "note")) {
    setWindowTitle(is_mine ? "My games – Ivory"
                           : "Which game of " + to_qstring(file_.filename().string()) + " – Ivory");
    resize(QSize{860, 560}.boundedTo(screen()->availableSize() * 0.9));
    filter_->setPlaceholderText("Filter by player, date, result, event or opening, or type a game's number");
    filter_->setClearButtonEnabled(true);
    table_->setModel(model_);
    style_table(*table_);
    table_->hideColumn(is_mine ? CollectionModel::event_column : CollectionModel::opening_column);
    auto* buttons = make<QDialogButtonBox>(QDialogButtonBox::Open | QDialogButtonBox::Cancel);

    auto* foot = make<QHBoxLayout>();
    foot->addWidget(count_, 1);
    foot->addWidget(buttons);
    auto* column = make<QVBoxLayout>(this);
    column->addWidget(filter_);
    column->addWidget(table_);
    column->addLayout(foot);

    connect(filter_, &QLineEdit::textChanged, this, [this](const QString& text) {
        model_->set_filter(text);
        table_->selectRow(0);
        show_count();
    });
    connect(table_, &QTableView::doubleClicked, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::accepted, this, [this] {
        if (table_->currentIndex().isValid()) accept();
    });
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    reader_.post([this] { read_file(); });
}

bool CollectionDialog::is_stale() const { return time_of(file_) != file_time_; }

std::optional<int> CollectionDialog::ask_game() {
    filter_->setFocus();
    if (exec() != Accepted) return std::nullopt;
    return model_->number_at(table_->currentIndex().row());
}

void CollectionDialog::read_file() {
    constexpr std::size_t batch_size = 2000;
    std::vector<CollectionModel::Entry> batch;
    const auto send = [&](const QString& progress) {
        QMetaObject::invokeMethod(
            this,
            [this, progress, games = std::exchange(batch, {})] {
                const int first = model_->rowCount() > 0 ? model_->number_at(0) : 0;
                model_->append(games);
                if (model_->rowCount() > 0 && model_->number_at(0) != first) table_->selectRow(0);
                if (is_mine_ && filter_->text().isEmpty()) table_->selectRow(model_->rowCount() - 1);
                for (const int player : {1, 2}) table_->setColumnHidden(player, !model_->names_players());
                progress_ = progress;
                show_count();
            },
            Qt::QueuedConnection);
    };
    try {
        const auto take = [&](const formats::GameSummary& game) {
            batch.emplace_back(game);
            if (batch.size() == batch_size) send(", reading…");
            return !closing_;
        };
        std::vector<std::string> remarks;
        if (list_)
            list_(take);
        else
            remarks = formats::list_games(file_, reading_, take);
        send(remarks.empty() ? "" : ". " + to_sentence(remarks.front()));
    } catch (const std::exception& error) {
        send(". " + to_qstring(error.what()));
    }
}

void CollectionDialog::show_count() {
    const QString shown = filter_->text().isEmpty() ? "" : QString{"%1 of "}.arg(model_->rowCount());
    count_->setText(QString{"%1%2 games%3"}.arg(shown, QString::number(model_->total()), progress_));
}

void CollectionDialog::keyPressEvent(QKeyEvent* event) {
    // The filter keeps the keyboard, and passes on the keys that it has no use for.
    const int key = event->key();
    if (key != Qt::Key_Up && key != Qt::Key_Down && key != Qt::Key_PageUp && key != Qt::Key_PageDown)
        return QDialog::keyPressEvent(event);
    const int page = table_->viewport()->height() / table_->verticalHeader()->defaultSectionSize();
    const int step = (key == Qt::Key_Up || key == Qt::Key_PageUp ? -1 : 1) *
                     (key == Qt::Key_Up || key == Qt::Key_Down ? 1 : page);
    table_->selectRow(std::max(0, std::min(table_->currentIndex().row() + step, model_->rowCount() - 1)));
}

}  // namespace ivory::window
