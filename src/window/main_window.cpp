#include "window/main_window.hpp"

#include <QAction>
#include <QCloseEvent>
#include <QScreen>
#include <QtMath>
#include <algorithm>
#include <cmath>

#include "window/status.hpp"
#include "window/style/theme.hpp"

namespace ivory::window {

MainWindow::MainWindow(session::Session& session)
    : session_(session),
      controller_(session, [this] { refresh(); }),
      commands_(*this, controller_),
      menus_(this),
      actions_(menus_, controller_, commands_),
      likely_moves_(actions_[Action::threat], [this] { refresh(); }),
      board_(this),
      evaluation_(this),
      upper_player_(this, session),
      lower_player_(this, session),
      play_(controller_, board_, [this] { return commands_.files().confirm_discard(); }),
      setup_(make<SetupPanel>(this, controller_, board_)),
      panel_(this, controller_, actions_, *setup_, [this](Move move) { play_.play(move); }),
      subscription_(session.observe([this](const session::Event&) { after_events_.start(0); })) {
    after_events_.setSingleShot(true);
    after_events_.callOnTimeout([this] {
        refresh();
        play_.play_premove_if_due();
        if (const auto ready = controller_.take_report())
            controller_.run([&] { commands_.files().show_report(*ready); });
    });
    next_poll_.setSingleShot(true);
    next_poll_.setTimerType(Qt::PreciseTimer);
    next_poll_.callOnTimeout([this] { controller_.run([this] { session_.poll(); }); });

    setFocusPolicy(Qt::ClickFocus);
    setMinimumSize(680, 480);
    resize(commands_.preferences().window_size(screen()->availableSize()));
    commands_.restore_settings();
    refresh();
}

void MainWindow::open_at_start(const std::filesystem::path& file, const formats::ReadOptions& reading) {
    controller_.run([&] { commands_.files().open_at_start(file, reading); });
}

void MainWindow::refresh() {
    setWindowTitle(title_of(session_.state()));
    if (session_.state().phase() == session::Phase::setting_up) {
        board_.set_control(*setup_);
        board_.show_scene({session_.state().board(), session_.state().bottom()});
        setup_->refresh();
    } else {
        board_.set_control(play_);
        BoardScene scene = play_.scene(actions_.is_on(Action::best_move_arrow));
        likely_moves_.add_to(scene, session_);
        board_.show_scene(scene);
    }
    upper_player_.show_side(~session_.state().bottom());
    lower_player_.show_side(session_.state().bottom());
    actions_.refresh();
    panel_.refresh();
    refresh_evaluation();
    next_poll_.stop();
    if (const auto delay = session_.next_poll()) next_poll_.start(*delay);
}

void MainWindow::refresh_evaluation() {
    evaluation_.setVisible(actions_.is_on(Action::evaluation_bar) &&
                           session_.state().phase() != session::Phase::setting_up &&
                           !session_.state().awaits_attempt());
    evaluation_.set_bottom(session_.state().bottom());
    // The bar holds its last value until the new position has one.
    if (const auto analysis = session_.state().analysis())
        evaluation_.show_score(analysis->score_for_white());
}

void MainWindow::resizeEvent(QResizeEvent* /*event*/) {
    lay_out();
    panel_.refresh();
}

void MainWindow::lay_out() {
    const int menu_height = menus_.sizeHint().height();
    menus_.setGeometry(0, 0, width(), menu_height);
    const QRect room = rect().adjusted(6, menu_height + 2, -12, -10);

    // The bar keeps its place while hidden, so that the board does not jump.
    const int unit = std::clamp(std::min(room.height(), room.width() * 3 / 4) / 18, 26, 52);
    const int gap = unit / 5;
    const int bar = std::max(20, unit * 5 / 8);
    const int narrowest_panel = fontMetrics().horizontalAdvance("New game") * 3 + 54;
    const int beside_board = bar + 3 * gap;
    const int most =
        std::min(room.height() - 2 * (unit + gap), room.width() - beside_board - narrowest_panel);
    const double density = devicePixelRatioF();
    const int side = qCeil(std::floor(most * density / 8) * 8 / density);  // Whole device pixels to a square.
    const int panel_width =
        std::min(room.width() - beside_board - side, std::max(narrowest_panel, side * 7 / 10));

    const int left = room.left() + (room.width() - beside_board - side - panel_width) / 2;
    const QRect board{left + bar + gap, room.top() + (room.height() - side) / 2, side, side};
    board_.setGeometry(board);
    evaluation_.setGeometry(left, board.top(), bar, side);
    upper_player_.setGeometry(board.left(), board.top() - gap - unit, side, unit);
    lower_player_.setGeometry(board.left(), board.top() + side + gap, side, unit);
    const int panel_height = std::max(side + 2 * (unit + gap), std::min(room.height(), minimumHeight()));
    panel_.setGeometry(board.left() + side + 2 * gap, room.top() + (room.height() - panel_height) / 2,
                       panel_width, panel_height);
}

void MainWindow::closeEvent(QCloseEvent* event) { event->setAccepted(commands_.files().confirm_discard()); }

void MainWindow::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape)
        board_.cancel_move();
    else
        QWidget::keyPressEvent(event);
}

void MainWindow::wheelEvent(QWheelEvent* event) {
    if (!board_.geometry().contains(event->position().toPoint())) return;
    // A touchpad sends fractions of a wheel's notch.
    constexpr int notch = QWheelEvent::DefaultDeltasPerStep;
    wheel_angle_ += event->angleDelta().y();
    for (; wheel_angle_ >= notch; wheel_angle_ -= notch) actions_[Action::previous].trigger();
    for (; wheel_angle_ <= -notch; wheel_angle_ += notch) actions_[Action::next].trigger();
}

}  // namespace ivory::window
