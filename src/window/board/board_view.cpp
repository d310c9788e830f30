#include "window/board/board_view.hpp"

#include <QMouseEvent>
#include <QPainter>
#include <algorithm>
#include <utility>

#include "window/board/board_marks.hpp"
#include "window/style/colours.hpp"

namespace ivory::window {

BoardView::BoardView(QWidget* parent) : QWidget(parent) {
    setMouseTracking(true);
    setAccessibleName("Board");
}

BoardGrid BoardView::grid() const {
    // Whole device pixels to a square keep every edge sharp.
    const double density = devicePixelRatioF();
    return {std::max(1.0, std::floor(width() * density / 8)) / density, scene_.bottom};
}

void BoardView::set_control(BoardControl& control) {
    if (std::exchange(control_, &control) != &control) let_go();
}

void BoardView::show_scene(BoardScene scene) {
    const bool changed = scene.board != scene_.board;
    if (changed && isVisible()) start_motions(scene.board);
    if (picker_ && (changed || !control_->may_lift(picker_->from))) picker_.reset();
    // A man that was picked up while the opponent thought stays in hand.
    if (hand_ && scene.board[hand_->from] == scene_.board[hand_->from] && control_->may_lift(hand_->from))
        hand_->destinations = control_->destinations(hand_->from);
    else
        hand_.reset();
    scene_ = std::move(scene);
    hover(hovered_);
    update();
}

void BoardView::start_motions(const Board& next) {
    constexpr int frame_milliseconds = 16;
    std::erase_if(motions_, [&](const Motion& old) { return old.to && next[old.to] != old.piece; });
    for (const Motion& motion : motions_between(scene_.board, next, std::chrono::steady_clock::now()))
        if (motion.from != carried_from_) motions_.push_back(motion);
    if (!motions_.empty()) frames_.start(frame_milliseconds, Qt::PreciseTimer, this);
}

void BoardView::timerEvent(QTimerEvent* /*event*/) {
    const Instant now = std::chrono::steady_clock::now();
    std::erase_if(motions_, [now](const Motion& motion) { return motion.is_over(now); });
    if (motions_.empty()) frames_.stop();
    update();
}

void BoardView::ask_promotion(PromotionPicker picker) {
    picker_ = std::move(picker);
    update();
}

void BoardView::let_go() {
    hand_.reset();
    picker_.reset();
    update();
}

bool BoardView::reaches(Square square) const {
    return hand_ && std::ranges::count(hand_->destinations, square) != 0;
}

void BoardView::mousePressEvent(QMouseEvent* event) {
    const Square square = grid().square_at(event->position());
    const bool left = event->button() == Qt::LeftButton;
    if (picker_)
        choose_promotion(left ? square : Square{});
    else if (!square || control_->take_press(square, event->button()) || !left)
        let_go();
    else
        press(square, event->position());
    hover(square);
    update();
}

void BoardView::press(Square square, QPointF point) {
    const bool liftable = control_->may_lift(square);
    if (hand_ && (reaches(square) || !liftable))
        put_down(square, false);
    else if (liftable)
        hand_ = Hand{square, control_->destinations(square), hand_ && hand_->from == square, point};
    else if (scene_.board[square])
        control_->refuse_lift(square);
}

void BoardView::mouseMoveEvent(QMouseEvent* event) {
    hover(grid().square_at(event->position()));
    if (!hand_ || !hand_->dragged_to) return;
    hand_->dragged_to = event->position();
    update();
}

void BoardView::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton || !hand_ || !hand_->dragged_to) return;
    const Square square = grid().square_at(event->position());
    if (square != hand_->from)
        put_down(square, true);
    else if (hand_->picked_twice)
        hand_.reset();
    else
        hand_->dragged_to.reset();
    hover(square);
    update();
}

void BoardView::leaveEvent(QEvent* /*event*/) { hover({}); }

void BoardView::hover(Square square) {
    if (std::exchange(hovered_, square) != square && (hand_ || picker_)) update();
    const bool inviting = picker_ ? picker_->choice_on(square) != PieceType::none
                                  : square && (reaches(square) || control_->may_lift(square));
    const bool dragging = hand_ && hand_->dragged_to;
    setCursor(dragging ? Qt::ClosedHandCursor : inviting ? Qt::PointingHandCursor : Qt::ArrowCursor);
}

void BoardView::put_down(Square to, bool dragged) {
    const Square from = std::exchange(hand_, std::nullopt).value_or(Hand{}).from;
    carried_from_ = dragged ? from : Square{};
    control_->put_down(from, to);
    carried_from_ = {};
}

void BoardView::choose_promotion(Square square) {
    const PromotionPicker picker = std::exchange(picker_, std::nullopt).value_or(PromotionPicker{});
    const PieceType type = picker.choice_on(square);
    carried_from_ = picker.from;
    if (type != PieceType::none) picker.on_choice(type);
    carried_from_ = {};
}

void BoardView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter{this};
    const BoardGrid squares = grid();
    draw_squares(painter, squares);
    draw_marks(painter);
    draw_coordinates(painter, squares);
    draw_men(painter);
    for (const BoardScene::Mark& arrow : scene_.arrows)
        draw_arrow(painter, squares.rect(arrow.from), squares.rect(arrow.to), arrow.colour);
    if (hand_ && hand_->dragged_to) {
        QRectF held = squares.rect(hand_->from);
        held.moveCenter(*hand_->dragged_to);
        pictures_.draw(painter, scene_.board[hand_->from], held);
    }
    if (picker_) picker_->draw(painter, squares, hovered_);
}

void BoardView::draw_marks(QPainter& painter) const {
    const BoardGrid squares = grid();
    for (const BoardScene::Mark& tint : scene_.tints)
        for (const Square square : {tint.from, tint.to})
            draw_tint(painter, squares.rect(square), tint.colour);
    if (scene_.check) draw_check(painter, squares.rect(scene_.check));
    if (!hand_) return;
    draw_tint(painter, squares.rect(hand_->from), colours::selection);
    for (const Square square : hand_->destinations) {
        if (square == hovered_)
            draw_tint(painter, squares.rect(square), colours::hovered);
        else
            draw_destination(painter, squares.rect(square), static_cast<bool>(scene_.board[square]));
    }
}

void BoardView::draw_men(QPainter& painter) {
    constexpr double ghost_opacity = 0.3;
    const BoardGrid squares = grid();
    const Instant now = std::chrono::steady_clock::now();

    Board standing = scene_.board;
    for (const Motion& motion : motions_) {
        if (motion.to) {
            standing[motion.to] = {};
        } else {
            painter.setOpacity(1 - motion.progress(now));
            pictures_.draw(painter, motion.piece, squares.rect(motion.from));
        }
    }
    const Square lifted = picker_ ? picker_->from : hand_ && hand_->dragged_to ? hand_->from : Square{};
    for (const Square square : all_squares) {
        painter.setOpacity(square == lifted ? ghost_opacity : 1);
        if (standing[square]) pictures_.draw(painter, standing[square], squares.rect(square));
    }
    painter.setOpacity(1);
    for (const Motion& motion : motions_) {
        if (!motion.to) continue;
        const QRectF start = squares.rect(motion.from);
        const QPointF way = squares.rect(motion.to).topLeft() - start.topLeft();
        pictures_.draw(painter, motion.piece, start.translated(way * motion.progress(now)));
    }
}

}  // namespace ivory::window
