#include "window/panel/lines_panel.hpp"

#include <QMouseEvent>
#include <QPainter>
#include <iterator>
#include <utility>

#include "notation/san.hpp"
#include "notation/score_text.hpp"
#include "window/style/colours.hpp"
#include "window/style/theme.hpp"

namespace ivory::window {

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

        painter.setPen(colours::text);
        painter.drawText(QRect{0, top, score_width, row_height()}, Qt::AlignRight | Qt::AlignVCenter,
                         to_qstring(notation::score_text(result_->for_white(line->score))));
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
