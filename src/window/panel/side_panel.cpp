#include "window/panel/side_panel.hpp"

#include <QAction>
#include <QBoxLayout>
#include <QLabel>
#include <QMenu>
#include <QStyle>
#include <QToolButton>
#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "session/cursor.hpp"
#include "session/wording.hpp"
#include "window/panel/explorer_table.hpp"
#include "window/panel/lines_panel.hpp"
#include "window/panel/move_list.hpp"
#include "window/panel/review_chart.hpp"
#include "window/status.hpp"
#include "window/style/theme.hpp"

namespace ivory::window {

namespace {

struct GameButton {
    Action action;
    const char* label;
    int row;  ///< At most three of a row's buttons are shown at a time.
};

constexpr auto game_button_table = std::to_array<GameButton>({
    {Action::undo, "Undo", 0},
    {Action::redo, "Redo", 0},
    {Action::hint, "Hint", 0},
    {Action::run_or_pause, "Pause", 0},
    {Action::resume, "Resume", 1},
    {Action::my_games, "My games", 1},
    {Action::study, "Study", 1},
    {Action::play_from_here, "Play", 1},
    {Action::draw, "Draw", 1},
    {Action::review, "Review", 1},
    {Action::resign, "Resign", 1},
    {Action::retry, "Retry", 1},
    {Action::new_game, "New game", 1},
    {Action::stop_drill, "Stop", 1},
    {Action::show_solution, "Solution", 1},
    {Action::next_problem, "Skip", 1},
});

std::vector<Action> buttons_for(const session::Session& session) {
    const session::State& state = session.state();
    if (state.drill.active()) return {Action::stop_drill, Action::show_solution, Action::next_problem};
    if (!state.shows_game())
        return {Action::undo,  Action::redo,
                Action::hint,  session.offers_resume() ? Action::resume : Action::my_games,
                Action::study, Action::new_game};
    if (state.phase() == session::Phase::studying)
        return {Action::undo,           Action::redo,   Action::hint,
                Action::play_from_here, Action::review, Action::new_game};
    const bool paused_or_watching =
        state.computer_to_move() && !(session.thinking() && state.seats.only_human());
    const bool is_over = state.phase() == session::Phase::over;
    return {Action::undo,
            Action::redo,
            paused_or_watching ? Action::run_or_pause : Action::hint,
            is_over ? Action::review : Action::draw,
            is_over || state.review() != nullptr ? Action::retry : Action::resign,
            Action::new_game};
}

}  // namespace

SidePanel::SidePanel(QWidget* parent, Controller& controller, const Actions& actions, QWidget& setup_tools,
                     const std::function<void(Move)>& play)
    : QFrame(parent),
      controller_(controller),
      session_(controller.session()),
      actions_(actions),
      setup_tools_(setup_tools),
      heading_(plain_label(*this, "heading")),
      note_(plain_label(*this, "note")),
      game_tools_(make<QWidget>(this)),
      lines_(make<LinesPanel>(this, [this, play](Move move) { controller_.run([&] { play(move); }); })),
      opening_(plain_label(*this, "note")),
      moves_(make_move_list()),
      explored_(make<ExplorerTable>(this, [this, play](Move move) { controller_.run([&] { play(move); }); })),
      chart_(make<ReviewChart>(
          this, [this](int ply) { controller_.run([&] { session_.apply(session::go_to_ply, ply); }); })),
      footer_(plain_label(*this, "note")) {
    setObjectName("panel");
    // With room for two lines, the moves below stay put as notes come and go.
    note_->setMinimumHeight(2 * fontMetrics().height() + 2);
    note_->setAlignment(Qt::AlignTop);
    opening_->setWordWrap(false);
    opening_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    footer_->setAlignment(Qt::AlignCenter);

    auto* game = make<QVBoxLayout>(game_tools_);
    game->setContentsMargins(0, 0, 0, 0);
    game->addWidget(lines_);
    game->addWidget(opening_);
    game->addWidget(moves_, 4);
    game->addWidget(explored_, 4);
    game->addWidget(chart_, 1);
    game->addLayout(step_buttons());
    game->addLayout(game_buttons());
    game->addWidget(footer_);

    auto* column = make<QVBoxLayout>(this);
    column->setContentsMargins(12, 10, 12, 10);
    column->addWidget(heading_);
    column->addWidget(note_);
    column->addWidget(game_tools_, 1);
    column->addWidget(&setup_tools_, 1);
}

MoveList* SidePanel::make_move_list() {
    const auto select = [this](session::NodeId node) {
        if (listed_version_ == controller_.tree_version())
            controller_.run([&] { session_.apply(session::go_to, node); });
    };
    return make<MoveList>(
        this, MoveList::Handlers{select, [this](QPoint point) { actions_.move_menu().popup(point); },
                                 [this] { actions_[Action::comment].trigger(); }});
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
        std::pair{Action::last, Icon::last},         std::pair{Action::best_lines, Icon::lines},
        std::pair{Action::review, Icon::chart}};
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
    auto* grid = make<QVBoxLayout>();
    const std::array rows{make<QHBoxLayout>(), make<QHBoxLayout>()};
    for (QHBoxLayout* row : rows) grid->addLayout(row);
    for (const GameButton& entry : game_button_table) {
        actions_[entry.action].setIconText(entry.label);
        QToolButton* made = game_buttons_[entry.action] = button(entry.action);
        made->setToolButtonStyle(Qt::ToolButtonTextOnly);
        rows.at(entry.row)->addWidget(made, 1);
    }
    return grid;
}

void SidePanel::refresh() {
    const Status status = status_of(session_);
    heading_->setText(status.heading);
    show_note(status.detail);

    const bool setting_up = state_.phase() == session::Phase::setting_up;
    (setting_up ? game_tools_ : &setup_tools_)->hide();
    (setting_up ? &setup_tools_ : game_tools_)->show();
    lines_->setVisible(actions_.is_on(Action::best_lines) && !state_.awaits_attempt());
    lines_->show_lines(state_.analysis(), session_.settings().lines);
    const QString opening = to_qstring(opening_on_view(session_));
    opening_->setText(
        opening_->fontMetrics().elidedText(opening, Qt::ElideRight, contentsRect().width() - 24));
    opening_->setToolTip("<p>" + opening.toHtmlEscaped());
    // Once it has a name, it keeps its place, so that the moves do not jump at the start of the game.
    opening_->setVisible(!opening.isEmpty() || (opening_->isVisible() && state_.shows_game()));
    show_moves();
    explored_->show_moves(state_.awaits_attempt() ? nullptr : state_.explorer, state_.position());
    show_buttons();
    footer_->setText(footer_of(state_));
}

void SidePanel::show_moves() {
    const unsigned version = state_.shows_game() ? controller_.tree_version() : 0;
    // The review's notes would give the solutions away.
    if (std::exchange(listed_version_, version) != version)
        moves_->show_tree(version != 0 ? state_.tree : session::GameTree{}, state_.drill.is_open());
    moves_->show_cursor(state_.node());

    session::NodeId branch = state_.node();
    while (const auto first = state_.tree.variation_start(branch)) branch = state_.tree[*first].parent;
    chart_->show_review(state_.review(), static_cast<int>(state_.tree.moves_to(branch).size()));
}

void SidePanel::show_buttons() {
    const std::vector<Action> shown = buttons_for(session_);
    for (const auto& [action, made] : game_buttons_) made->setVisible(std::ranges::count(shown, action) != 0);
}

void SidePanel::show_note(const QString& detail) {
    const Controller::Note& note = controller_.note();
    note_->setText(note.refusal ? note.text : (detail + '\n' + note.text).trimmed());
    if (note_->property("refusal").toBool() == note.refusal) return;
    note_->setProperty("refusal", note.refusal);
    style()->polish(note_);
}

}  // namespace ivory::window
