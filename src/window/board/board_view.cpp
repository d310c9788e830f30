#include "window/board/board_view.hpp"

#include <QMouseEvent>
#include <algorithm>
#include <cstddef>
#include <utility>

#include "window/style/colours.hpp"

namespace ivory::window {
namespace {

formats::ShapeColour shape_colour_for(Qt::KeyboardModifiers keys) {
    using enum formats::ShapeColour;
    // Many window managers take a drag with Alt for themselves, so Ctrl serves too.
    if (keys.testAnyFlags(Qt::AltModifier | Qt::ControlModifier))
        return keys.testFlag(Qt::ShiftModifier) ? yellow : blue;
    return keys.testFlag(Qt::ShiftModifier) ? red : green;
}

}  // namespace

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
    if (std::exchange(control_, &control) != &control) cancel_move();
}

void BoardView::show_scene(BoardScene scene) {
    const bool changed = scene.board != scene_.board;
    if (changed && isVisible()) start_animations(scene.board);
    if (picker_ && (changed || !control_->can_pick_up(picker_->from))) picker_.reset();
    // A piece that was picked up while the opponent was thinking stays held.
    if (held_ && scene.board[held_->from] == scene_.board[held_->from] && control_->can_pick_up(held_->from))
        held_->destinations = control_->destinations(held_->from);
    else
        held_.reset();
    scene_ = std::move(scene);
    hover(hovered_);
    update();
}

void BoardView::start_animations(const Board& next) {
    constexpr int frame_milliseconds = 16;
    std::erase_if(animations_, [&](const Animation& old) { return old.to && next[old.to] != old.piece; });
    for (const Animation& animation :
         animations_between(scene_.board, next, std::chrono::steady_clock::now()))
        if (animation.from != dragged_from_) animations_.push_back(animation);
    if (!animations_.empty()) frames_.start(frame_milliseconds, Qt::PreciseTimer, this);
}

void BoardView::timerEvent(QTimerEvent* /*event*/) {
    const Instant now = std::chrono::steady_clock::now();
    std::erase_if(animations_, [now](const Animation& animation) { return animation.is_over(now); });
    if (animations_.empty()) frames_.stop();
    update();
}

void BoardView::ask_promotion(PromotionPicker picker) {
    picker_ = std::move(picker);
    update();
}

void BoardView::cancel_move() {
    held_.reset();
    drawn_.reset();
    picker_.reset();
    update();
}

bool BoardView::is_destination(Square square) const {
    return held_ && std::ranges::count(held_->destinations, square) != 0;
}

void BoardView::mousePressEvent(QMouseEvent* event) {
    const Square square = grid().square_at(event->position());
    const bool left = event->button() == Qt::LeftButton;
    if (picker_)
        choose_promotion(left ? square : Square{});
    else if (!square || control_->handle_press(square, event->button()) || (!left && held_) || drawn_)
        cancel_move();
    else if (left)
        press(square, event->position());
    else if (event->button() == Qt::RightButton)
        drawn_ = {square, square, shape_colour_for(event->modifiers())};
    hover(square);
    update();
}

void BoardView::press(Square square, QPointF point) {
    const bool movable = control_->can_pick_up(square);
    if (held_ && (is_destination(square) || !movable))
        drop(square, false);
    else if (movable)
        held_ = HeldPiece{square, control_->destinations(square), held_ && held_->from == square, point};
    else if (scene_.board[square])
        control_->explain_refusal(square);
}

void BoardView::mouseMoveEvent(QMouseEvent* event) {
    hover(grid().square_at(event->position()));
    if (drawn_ && hovered_ && std::exchange(drawn_->to, hovered_) != hovered_) update();
    if (!held_ || !held_->dragged_to) return;
    held_->dragged_to = event->position();
    update();
}

void BoardView::mouseReleaseEvent(QMouseEvent* event) {
    const Square square = grid().square_at(event->position());
    if (event->button() == Qt::RightButton && drawn_) {
        const formats::Shape shape{drawn_->from, square, drawn_->colour};
        cancel_move();
        if (square) control_->draw(shape);
    }
    if (event->button() != Qt::LeftButton || !held_ || !held_->dragged_to) return;
    if (square != held_->from)
        drop(square, true);
    else if (held_->picked_twice)
        held_.reset();
    else
        held_->dragged_to.reset();
    hover(square);
    update();
}

void BoardView::leaveEvent(QEvent* /*event*/) { hover({}); }

void BoardView::hover(Square square) {
    if (std::exchange(hovered_, square) != square && (held_ || picker_)) update();
    const bool clickable = picker_ ? picker_->choice_on(square) != PieceType::none
                                   : square && (is_destination(square) || control_->can_pick_up(square));
    const bool dragging = held_ && held_->dragged_to;
    setCursor(dragging ? Qt::ClosedHandCursor : clickable ? Qt::PointingHandCursor : Qt::ArrowCursor);
}

void BoardView::drop(Square to, bool dragged) {
    const Square from = std::exchange(held_, std::nullopt).value_or(HeldPiece{}).from;
    dragged_from_ = dragged ? from : Square{};
    control_->drop(from, to);
    dragged_from_ = {};
}

void BoardView::choose_promotion(Square square) {
    const PromotionPicker picker = std::exchange(picker_, std::nullopt).value_or(PromotionPicker{});
    const PieceType type = picker.choice_on(square);
    dragged_from_ = picker.from;
    if (type != PieceType::none) picker.on_choice(type);
    dragged_from_ = {};
}

void BoardView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter{this};
    const BoardGrid squares = grid();
    draw_squares(painter, squares);
    draw_marks(painter);
    draw_coordinates(painter, squares);
    draw_men(painter);
    draw_shapes(painter);
    for (const BoardScene::Mark& arrow : scene_.arrows)
        draw_arrow(painter, squares.rect(arrow.from), squares.rect(arrow.to), arrow.colour);
    for (const BoardScene::Mark& arrow : scene_.arrows)
        draw_arrow_label(painter, squares.rect(arrow.from), squares.rect(arrow.to), arrow.label);
    if (held_ && held_->dragged_to) {
        QRectF held = squares.rect(held_->from);
        held.moveCenter(*held_->dragged_to);
        pictures_.draw(painter, scene_.board[held_->from], held);
    }
    if (picker_) picker_->draw(painter, squares, hovered_);
}

void BoardView::draw_marks(QPainter& painter) const {
    const BoardGrid squares = grid();
    for (const BoardScene::Mark& tint : scene_.tints)
        for (const Square square : {tint.from, tint.to})
            draw_tint(painter, squares.rect(square), tint.colour);
    if (scene_.check) draw_check(painter, squares.rect(scene_.check));
    if (!held_) return;
    draw_tint(painter, squares.rect(held_->from), colours::selection);
    for (const Square square : held_->destinations) {
        if (square == hovered_)
            draw_tint(painter, squares.rect(square), colours::hovered);
        else
            draw_destination(painter, squares.rect(square), static_cast<bool>(scene_.board[square]));
    }
}

void BoardView::draw_shapes(QPainter& painter) const {
    const BoardGrid squares = grid();
    std::vector<formats::Shape> shapes = scene_.shapes;
    if (drawn_) shapes.push_back(*drawn_);
    for (const formats::Shape& shape : shapes) {
        const QRgb colour = colours::shapes[static_cast<std::size_t>(shape.colour)];
        if (shape.is_circle())
            draw_circle(painter, squares.rect(shape.from), colour);
        else
            draw_arrow(painter, squares.rect(shape.from), squares.rect(shape.to), colour);
    }
}

void BoardView::draw_men(QPainter& painter) {
    constexpr double ghost_opacity = 0.3;
    const BoardGrid squares = grid();
    const Instant now = std::chrono::steady_clock::now();

    Board standing = scene_.board;
    for (const Animation& animation : animations_) {
        if (animation.to) {
            standing[animation.to] = {};
        } else {
            painter.setOpacity(1 - animation.progress(now));
            pictures_.draw(painter, animation.piece, squares.rect(animation.from));
        }
    }
    const Square lifted = picker_ ? picker_->from : held_ && held_->dragged_to ? held_->from : Square{};
    for (const Square square : all_squares) {
        painter.setOpacity(square == lifted ? ghost_opacity : 1);
        if (standing[square]) pictures_.draw(painter, standing[square], squares.rect(square));
    }
    painter.setOpacity(1);
    for (const Animation& animation : animations_) {
        if (!animation.to) continue;
        const QRectF start = squares.rect(animation.from);
        const QPointF way = squares.rect(animation.to).topLeft() - start.topLeft();
        pictures_.draw(painter, animation.piece, start.translated(way * animation.progress(now)));
    }
}

}  // namespace ivory::window
