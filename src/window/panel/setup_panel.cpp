#include "window/panel/setup_panel.hpp"

#include <QGridLayout>
#include <QPushButton>
#include <utility>

#include "session/setup.hpp"
#include "window/panel/piece_palette.hpp"
#include "window/style/theme.hpp"

namespace ivory::window {

SetupPanel::SetupPanel(QWidget* parent, Controller& controller, BoardView& board)
    : QWidget(parent),
      controller_(controller),
      session_(controller.session()),
      palette_(make<PiecePalette>(this, [this, &board](Piece man, QPoint on_screen) {
          if (const Square square = board.grid().square_at(board.mapFromGlobal(on_screen)))
              controller_.run([&] { session_.apply(session::place, square, man); });
      })) {
    auto* grid = make<QGridLayout>(this);
    grid->setContentsMargins(0, 0, 0, 0);
    grid->addWidget(palette_, 0, 0, 1, 2);
    for (const Colour colour : both_colours) {
        QPushButton* choice = button(colour == Colour::white ? "&White first" : "&Black first",
                                     [this, colour] { session_.apply(session::set_first_mover, colour); });
        choice->setCheckable(true);
        first_mover_.at(index(colour)) = choice;
        grid->addWidget(choice, 1, index(colour));
    }
    grid->addWidget(
        button("&Usual start", [this] { session_.apply(session::fill_board, Position{}.board()); }), 2, 0);
    grid->addWidget(button("C&lear", [this] { session_.apply(session::fill_board, Board{}); }), 2, 1);
    grid->addWidget(button("&Cancel", [this] { session_.apply(session::cancel_setup); }), 3, 0);
    QPushButton* done = button("&Done", [this] { session_.apply(session::finish_setup); });
    done->setDefault(true);
    grid->addWidget(done, 3, 1);
}

QPushButton* SetupPanel::button(const char* label, std::function<void()> command) {
    auto* made = make<QPushButton>(label, this);
    made->setFocusPolicy(Qt::TabFocus);
    connect(made, &QPushButton::clicked, this,
            [this, action = std::move(command)] { controller_.run(action); });
    return made;
}

void SetupPanel::refresh() {
    for (const Colour colour : both_colours)
        first_mover_.at(index(colour))->setChecked(session_.state().draft->side_to_move == colour);
}

bool SetupPanel::handle_press(Square square, Qt::MouseButton button) {
    const std::optional<Piece> selected_piece =
        button == Qt::RightButton ? Piece{} : palette_->selected_piece();
    if (!selected_piece) return false;
    // A second click with the same man takes it away again.
    controller_.run([&] {
        session_.apply(session::place, square,
                       session_.state().board()[square] == *selected_piece ? Piece{} : *selected_piece);
    });
    return true;
}

bool SetupPanel::can_pick_up(Square square) const {
    return static_cast<bool>(session_.state().board()[square]);
}

void SetupPanel::drop(Square from, Square to) {
    controller_.run([&] {
        const Piece man = session_.state().board()[from];
        session_.apply(session::place, from, {});
        if (to) session_.apply(session::place, to, man);
    });
}

}  // namespace ivory::window
