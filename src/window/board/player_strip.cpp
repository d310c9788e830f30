#include "window/board/player_strip.hpp"

#include <algorithm>

#include "window/status.hpp"
#include "window/style/colours.hpp"
#include "window/style/painting.hpp"
#include "window/style/theme.hpp"

namespace ivory::window {
namespace {

constexpr session::Milliseconds time_trouble{10'000};

void draw_rounded_box(QPainter& painter, const QRect& box, QRgb colour) {
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor{colour});
    painter.drawRoundedRect(box, 4, 4);
}

}  // namespace

PlayerStrip::PlayerStrip(QWidget* parent, const session::Session& session)
    : QWidget(parent), session_(session) {}

void PlayerStrip::show_side(Colour colour) {
    colour_ = colour;
    schedule_tick();
}

void PlayerStrip::timerEvent(QTimerEvent* /*event*/) { schedule_tick(); }

void PlayerStrip::schedule_tick() {
    update();
    tick_.stop();
    const auto left = session_.time_left(colour_);
    if (!left || session_.state().running_clock() != colour_) return;
    const int last_digit = *left < time_trouble ? 100 : 1000;
    tick_.start(static_cast<int>(left->count() % last_digit) + 1, Qt::PreciseTimer, this);
}

void PlayerStrip::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter{this};
    painter.setRenderHint(QPainter::Antialiasing);
    QRect room = rect();
    draw_clock(painter, room);
    draw_name(painter, room);
    if (session_.state().shows_game()) draw_captures(painter, room);
}

void PlayerStrip::draw_clock(QPainter& painter, QRect& room) const {
    const auto left = session_.time_left(colour_);
    if (!left) return;
    set_font(painter, height() * 0.6, true);
    const QString text = to_qstring(session::clock_text(*left, *left < time_trouble));
    const int box_width =
        painter.fontMetrics().horizontalAdvance(text.size() > 5 ? "0:00:00" : "00:00") + height() / 2;
    const QRect box{width() - box_width, 0, box_width, height()};
    const bool running = session_.state().running_clock() == colour_;
    const bool urgent = *left < time_trouble && (running || left->count() == 0);
    draw_rounded_box(painter, box, urgent ? colours::alarm : running ? colours::accent : colours::panel);
    painter.setPen(running || urgent ? colours::text : colours::faint_text);
    painter.drawText(box, Qt::AlignCenter, text);
    room.setRight(box.left() - height() / 4);
}

void PlayerStrip::draw_name(QPainter& painter, QRect& room) const {
    const session::State& state = session_.state();
    const bool on_move = state.shows_game() && (state.looking_back() || !state.outcome()) &&
                         state.position().side_to_move() == colour_;
    const double radius = height() * 0.2;
    painter.setBrush(QColor{colour_ == Colour::white ? colours::white_share : colours::panel});
    painter.setPen(on_move ? round_pen(colours::turn, 2.5) : round_pen(colours::faint_text, 1));
    painter.drawEllipse(QPointF{radius + 2, height() / 2.0}, radius, radius);
    room.setLeft(height() * 2 / 3);

    set_font(painter, height() * 0.42, false);
    const QString name = painter.fontMetrics().elidedText(player_name(session_.state(), colour_),
                                                          Qt::ElideRight, room.width() / 2);
    painter.setPen(colours::text);
    painter.drawText(room, Qt::AlignVCenter, name);
    room.setLeft(room.left() + painter.fontMetrics().horizontalAdvance(name) + height() / 3);
}

void PlayerStrip::draw_captures(QPainter& painter, QRect& room) {
    const std::vector<PieceType> men = session_.state().captured(~colour_);
    const int lead = session_.state().material_lead(colour_);
    if (!men.empty()) {
        // Men of a kind overlap, and all of them close up when the room is short.
        std::vector<double> offsets{0};
        for (std::size_t place = 1; place < men.size(); ++place)
            offsets.push_back(offsets.back() + (men[place] == men[place - 1] ? 0.35 : 0.8));
        const int size = height() * 7 / 10;
        const double spare = std::max(0, room.width() - size - height() * 3 / 2);
        const double pitch = std::min<double>(size, spare / std::max(1.0, offsets.back()));
        const QRect tray{room.left(), (height() - size) / 2, qRound(offsets.back() * pitch) + size, size};
        draw_rounded_box(painter, tray.adjusted(-2, 0, 2, 0), colours::tray);
        for (std::size_t place = 0; place < men.size(); ++place)
            pictures_.draw(painter, {~colour_, men[place]},
                           QRect{tray.left() + qRound(offsets[place] * pitch), tray.top(), size, size});
        room.setLeft(tray.right() + height() / 4);
    }
    painter.setPen(colours::faint_text);
    if (lead > 0) painter.drawText(room, Qt::AlignVCenter, QString{"+%1"}.arg(lead));
}

}  // namespace ivory::window
