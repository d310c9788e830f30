#include "window/panel/setup_panel.hpp"

#include <QGridLayout>
#include <QPushButton>
#include <utility>

#include "window/panel/piece_palette.hpp"
#include "window/style/theme.hpp"

namespace ivory::window {

SetupPanel::SetupPanel(QWidget* parent, Desk& desk, BoardView& board)
    : QWidget(parent),
      desk_(desk),
      session_(desk.session()),
      palette_(make<PiecePalette>(this, [this, &board](Piece man, QPoint on_screen) {
          if (const Square square = board.grid().square_at(board.mapFromGlobal(on_screen)))
              desk_.attempt([&] { session_.setup_place(square, man); });
      })) {
    auto* grid = make<QGridLayout>(this);
    grid->setContentsMargins(0, 0, 0, 0);
    grid->addWidget(palette_, 0, 0, 1, 2);
    for (const Colour colour : both_colours) {
        QPushButton* choice = button(colour == Colour::white ? "&White first" : "&Black first",
                                     [this, colour] { session_.setup_first_mover(colour); });
        choice->setCheckable(true);
        first_mover_.at(index(colour)) = choice;
        grid->addWidget(choice, 1, index(colour));
    }
    grid->addWidget(button("&Usual start", [this] { session_.setup_fill(Position{}.board()); }), 2, 0);
    grid->addWidget(button("C&lear", [this] { session_.setup_fill(Board{}); }), 2, 1);
    grid->addWidget(button("&Cancel", [this] { session_.cancel_setup(); }), 3, 0);
    QPushButton* done = button("&Done", [this] { session_.finish_setup(); });
    done->setDefault(true);
    grid->addWidget(done, 3, 1);
}

QPushButton* SetupPanel::button(const char* label, std::function<void()> command) {
    auto* made = make<QPushButton>(label, this);
    made->setFocusPolicy(Qt::TabFocus);
    connect(made, &QPushButton::clicked, this, [this, run = std::move(command)] { desk_.attempt(run); });
    return made;
}

void SetupPanel::refresh() {
    for (const Colour colour : both_colours)
        first_mover_.at(index(colour))->setChecked(session_.setup().side_to_move == colour);
}

bool SetupPanel::take_press(Square square, Qt::MouseButton button) {
    const std::optional<Piece> stamp = button == Qt::RightButton ? Piece{} : palette_->stamp();
    if (!stamp) return false;
    // A second click with the same man takes it away again.
    desk_.attempt(
        [&] { session_.setup_place(square, session_.shown_board()[square] == *stamp ? Piece{} : *stamp); });
    return true;
}

bool SetupPanel::may_lift(Square square) const { return static_cast<bool>(session_.shown_board()[square]); }

void SetupPanel::put_down(Square from, Square to) {
    desk_.attempt([&] {
        const Piece man = session_.shown_board()[from];
        session_.setup_place(from, {});
        if (to) session_.setup_place(to, man);
    });
}

}  // namespace ivory::window
