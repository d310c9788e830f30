#include "window/panel/side_panel.hpp"

#include <QAction>
#include <QBoxLayout>
#include <QGridLayout>
#include <QLabel>
#include <QPlainTextEdit>
#include <QStyle>
#include <QToolButton>
#include <array>
#include <utility>

#include "window/panel/move_table.hpp"
#include "window/panel/review_chart.hpp"
#include "window/status.hpp"
#include "window/style/theme.hpp"

namespace ivory::window {

SidePanel::SidePanel(QWidget* parent, Controller& controller, const Actions& actions, QWidget& setup_tools)
    : QFrame(parent),
      controller_(controller),
      actions_(actions),
      setup_tools_(setup_tools),
      heading_(plain_label(*this, "heading")),
      note_(plain_label(*this, "note")),
      game_tools_(make<QWidget>(this)),
      moves_(make<MoveTable>(this, [this](int ply) { go_to(ply); })),
      comment_(make<QPlainTextEdit>(this)),
      chart_(make<ReviewChart>(this, [this](int ply) { go_to(ply); })),
      score_(plain_label(*this, "note")) {
    setObjectName("panel");
    // With room for two lines, the moves below stay put as notes come and go.
    note_->setMinimumHeight(2 * fontMetrics().height() + 2);
    note_->setAlignment(Qt::AlignTop);
    comment_->setReadOnly(true);
    comment_->setFocusPolicy(Qt::NoFocus);
    comment_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
    comment_->setMinimumHeight(2 * fontMetrics().height() + 10);
    score_->setAlignment(Qt::AlignCenter);

    auto* game = make<QVBoxLayout>(game_tools_);
    game->setContentsMargins(0, 0, 0, 0);
    game->addWidget(moves_, 6);
    game->addWidget(comment_, 1);
    game->addWidget(chart_, 2);
    game->addLayout(step_buttons());
    game->addLayout(game_buttons());
    game->addWidget(score_);

    auto* column = make<QVBoxLayout>(this);
    column->setContentsMargins(12, 10, 12, 10);
    column->addWidget(heading_);
    column->addWidget(note_);
    column->addWidget(game_tools_, 1);
    column->addWidget(&setup_tools_, 1);
}

void SidePanel::go_to(int ply) {
    controller_.run([&] { controller_.session().cursor.go_to_ply(ply); });
}

QToolButton* SidePanel::button(Action action) {
    auto* made = make<QToolButton>(this);
    made->setDefaultAction(&actions_[action]);
    made->setFocusPolicy(Qt::NoFocus);
    made->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    return made;
}

QLayout* SidePanel::step_buttons() {
    constexpr std::array steps{
        std::pair{Action::flip, Icon::flip},         std::pair{Action::first, Icon::first},
        std::pair{Action::previous, Icon::previous}, std::pair{Action::next, Icon::next},
        std::pair{Action::last, Icon::last},         std::pair{Action::review, Icon::chart}};
    auto* row = make<QHBoxLayout>();
    for (const auto& [action, icon] : steps) {
        actions_[action].setIcon(icon_of(icon));
        QToolButton* step = button(action);
        step->setObjectName("flat");
        step->setIconSize({22, 22});
        step->setAutoRepeat(action == Action::previous || action == Action::next);
        row->addWidget(step);
    }
    return row;
}

QLayout* SidePanel::game_buttons() {
    constexpr int columns = 3;
    constexpr std::array labels{std::pair{Action::undo, "Undo"},     std::pair{Action::redo, "Redo"},
                                std::pair{Action::hint, "Hint"},     std::pair{Action::draw, "Draw"},
                                std::pair{Action::resign, "Resign"}, std::pair{Action::new_game, "New game"}};
    auto* grid = make<QGridLayout>();
    for (int place = 0; const auto& [action, label] : labels) {
        actions_[action].setIconText(label);
        QToolButton* made = button(action);
        grid->addWidget(made, place / columns, place % columns);
        if (action == Action::hint) {
            hint_button_ = made;
            pause_button_ = button(Action::run_or_pause);
            grid->addWidget(pause_button_, place / columns, place % columns);
        }
        ++place;
    }
    return grid;
}

void SidePanel::refresh() {
    const session::Session& session = controller_.session();
    const Status status = status_of(session);
    heading_->setText(status.heading);
    show_note(session.analysis.reviewing() ? QString{"Reviewing… %1%"}.arg(controller_.reviewed_percent())
                                           : status.detail);

    const bool setting_up = session.phase() == session::Phase::setting_up;
    (setting_up ? game_tools_ : &setup_tools_)->hide();
    (setting_up ? &setup_tools_ : game_tools_)->show();
    show_moves();
    score_->setText(score_of(session));

    // The two share a place: a hint is no use to a computer, and a human needs no pause.
    const bool paused_or_watching =
        session.play.computer_to_move() && !(session.play.thinking() && session.play.seats().only_human());
    hint_button_->setVisible(!paused_or_watching);
    pause_button_->setVisible(paused_or_watching);
}

void SidePanel::show_moves() {
    const session::Session& session = controller_.session();
    const bool shown = session.shows_game();
    const review::Review* review = shown ? session.analysis.review() : nullptr;
    moves_->show_game(shown ? session.play.game() : Game{}, review, session.cursor.ply());
    chart_->show_review(review, session.cursor.ply());

    const QString comment = comment_on_view(controller_);
    if (comment != comment_->toPlainText()) comment_->setPlainText(comment);
    comment_->setVisible(has_comments(controller_.record()));
}

void SidePanel::show_note(const QString& detail) {
    const Controller::Note& note = controller_.note();
    note_->setText(note.refusal ? note.text : (detail + '\n' + note.text).trimmed());
    if (note_->property("refusal").toBool() == note.refusal) return;
    note_->setProperty("refusal", note.refusal);
    style()->polish(note_);
}

}  // namespace ivory::window
