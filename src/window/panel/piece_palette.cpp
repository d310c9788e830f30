#include "window/panel/piece_palette.hpp"

#include <QMouseEvent>
#include <QPainter>
#include <algorithm>
#include <utility>

#include "notation/letters.hpp"
#include "window/style/colours.hpp"
#include "window/style/theme.hpp"

namespace ivory::window {
namespace {

constexpr std::string_view palette_men = "KQRBNPkqrbnp";
constexpr int pointer_place = 12;
constexpr int eraser_place = 13;
constexpr int palette_columns = 3;
constexpr int palette_rows = 5;

Piece man_at(int place) {
    return place < pointer_place ? notation::piece_from_letter(palette_men[place]) : Piece{};
}

}  // namespace

PiecePalette::PiecePalette(QWidget* parent, std::function<void(Piece, QPoint)> on_drop)
    : QWidget(parent), on_drop_(std::move(on_drop)), chosen_(pointer_place) {
    setAccessibleName("Pieces");
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

std::optional<Piece> PiecePalette::selected_piece() const {
    return chosen_ == pointer_place ? std::nullopt : std::optional{man_at(chosen_)};
}

QRect PiecePalette::cell(int place) const {
    constexpr int gap = 4;
    constexpr int largest = 96;
    const int pitch = std::min({width() / palette_columns, height() / palette_rows, largest});
    const int left = (width() - palette_columns * pitch + gap) / 2;
    const int top = place / palette_columns * pitch;
    // The two tools share the last row.
    const int box_width = place < pointer_place ? pitch : palette_columns * pitch / 2;
    return {left + place % palette_columns * box_width, top, box_width - gap, pitch - gap};
}

std::optional<int> PiecePalette::place_at(QPoint point) const {
    for (int place = 0; place <= eraser_place; ++place)
        if (cell(place).contains(point)) return place;
    return std::nullopt;
}

void PiecePalette::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter{this};
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    for (int place = 0; place <= eraser_place; ++place) {
        const QRect box = cell(place);
        const Piece man = man_at(place);
        painter.setBrush(QColor{place == chosen_ ? colours::accent : man ? colours::tray : colours::raised});
        painter.drawRoundedRect(box, 5, 5);
        const int inset = box.height() / 4;
        if (man)
            pictures_.draw(painter, man, box);
        else
            icon_of(place == pointer_place ? Icon::pointer : Icon::erase)
                .paint(&painter, box.adjusted(0, inset, 0, -inset));
    }
}

void PiecePalette::mousePressEvent(QMouseEvent* event) {
    pressed_ = place_at(event->pos());
    if (!pressed_ || !man_at(*pressed_)) return;
    QPixmap picture = piece_picture(man_at(*pressed_), qRound(cell(0).width() * devicePixelRatioF()));
    picture.setDevicePixelRatio(devicePixelRatioF());
    setCursor(QCursor{picture});
}

void PiecePalette::mouseReleaseEvent(QMouseEvent* event) {
    unsetCursor();
    const std::optional<int> pressed = std::exchange(pressed_, std::nullopt);
    if (!pressed) return;
    if (place_at(event->pos()) == pressed)
        chosen_ = *pressed;
    else if (man_at(*pressed))
        on_drop_(man_at(*pressed), event->globalPosition().toPoint());
    update();
}

}  // namespace ivory::window
