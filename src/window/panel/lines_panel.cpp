#include "window/panel/lines_panel.hpp"

#include <QMouseEvent>
#include <QPainter>
#include <iterator>
#include <utility>

#include "notation/san.hpp"
#include "review/notes.hpp"
#include "window/style/colours.hpp"
#include "window/style/theme.hpp"

namespace ivory::window {
namespace {

QString score_label(Score for_white) {
    if (for_white.is_decisive() && !for_white.is_mate()) return for_white.is_win() ? "1–0" : "0–1";
    return (for_white > Score::draw() && !for_white.is_mate() ? "+" : "") +
           to_qstring(review::score_text(for_white));
}

}  // namespace

LinesPanel::LinesPanel(QWidget* parent, std::function<void(Move)> on_click)
    : QWidget(parent), on_click_(std::move(on_click)) {
    setAccessibleName("Best lines");
    setMouseTracking(true);
    setCursor(Qt::PointingHandCursor);
}

void LinesPanel::show_lines(std::optional<session::SearchResult> result, int rows) {
    result_ = std::move(result);
    setFixedHeight(rows * row_height());
    setToolTip(result_ ? QString{"Depth %1"}.arg(result_->report.best().depth) : "");
    update();
}

const search::Line* LinesPanel::line_at(int y) const {
    const int row = y / row_height();
    if (!result_ || y < 0 || row >= std::ssize(result_->report.lines)) return nullptr;
    const search::Line& line = result_->report.lines[row];
    return line.moves.empty() ? nullptr : &line;
}

void LinesPanel::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter{this};
    painter.fillRect(rect(), palette().alternateBase());
    const int score_width = fontMetrics().horizontalAdvance("+00.00");
    for (int top = 0; top < height(); top += row_height()) {
        const search::Line* line = line_at(top);
        if (line == nullptr) return;
        const QRect row{0, top, width(), row_height()};
        if (underMouse() && row.contains(mapFromGlobal(QCursor::pos())))
            painter.fillRect(row, QColor{colours::raised});

        const Score score = result_->position.side_to_move() == Colour::white ? line->score : -line->score;
        painter.setPen(colours::text);
        painter.drawText(QRect{0, top, score_width, row_height()}, Qt::AlignRight | Qt::AlignVCenter,
                         score_label(score));
        const QRect room = row.adjusted(score_width + 10, 0, -4, 0);
        const QString moves = to_qstring(notation::to_san_line(result_->position, line->moves));
        painter.setPen(colours::variation);
        painter.drawText(room, Qt::AlignVCenter,
                         fontMetrics().elidedText(moves, Qt::ElideRight, room.width()));
    }
}

void LinesPanel::mousePressEvent(QMouseEvent* event) {
    const search::Line* line = line_at(event->pos().y());
    if (line != nullptr && event->button() == Qt::LeftButton) on_click_(line->moves.front());
}

}  // namespace ivory::window
