#include "window/actions.hpp"

#include <QAction>
#include <QMenu>
#include <QMenuBar>
#include <array>
#include <utility>

#include "window/style/theme.hpp"

namespace ivory::window {
namespace {

using session::Flip;
using session::Phase;
using session::Session;

bool always(const Session& /*session*/) { return true; }
bool outside_setup(const Session& session) { return session.phase() != Phase::setting_up; }
bool shows_game(const Session& session) { return session.shows_game(); }
bool game_runs(const Session& session) { return session.phase() == Phase::playing; }
bool game_to_save(const Session& session) { return session.play.has_game(); }
bool undo_possible(const Session& session) { return session.play.can_undo(); }
bool redo_possible(const Session& session) { return session.play.can_redo(); }
bool computers_turn(const Session& session) { return session.play.computer_to_move(); }
bool hint_possible(const Session& session) { return session.play.human_to_move(); }
bool earlier_ply(const Session& session) { return session.shows_game() && session.cursor.ply() > 0; }
bool has_moves(const Session& session) {
    return session.shows_game() && !session.play.game().moves().empty();
}
bool later_ply(const Session& session) { return session.cursor.looking_back(); }

template <auto method>
void call(Commands& commands) {
    (commands.*method)();
}

template <int plies>
void step_by(Commands& commands) {
    commands.session().cursor.go_to_ply(commands.session().cursor.ply() + plies);
}

void show_first(Commands& commands) { commands.session().cursor.go_to_ply(0); }
void show_last(Commands& commands) {
    commands.session().cursor.go_to_ply(static_cast<int>(commands.session().play.game().moves().size()));
}
void close_window(Commands& commands) { commands.window().close(); }
void undo(Commands& commands) { commands.session().play.undo(); }
void redo(Commands& commands) { commands.session().play.redo(); }
void hint(Commands& commands) {
    show_last(commands);
    commands.session().analysis.request_hint();
}
void resign(Commands& commands) {
    commands.session().play.resign(commands.session().play.seats().only_human());
}
void review_game(Commands& commands) { commands.session().analysis.request_review(); }
void flip_board(Commands& commands) { commands.session().cursor.flip(); }

void toggle_following(Commands& commands) {
    Session& session = commands.session();
    const Flip fixed = session.cursor.bottom() == Colour::white ? Flip::white_below : Flip::black_below;
    session.cursor.set_flip_mode(session.cursor.flip_mode() == Flip::human_below ? fixed : Flip::human_below);
}

struct MenuItem {
    const char* opens;  ///< The name of a menu that starts here, "-" for a separator, or empty.
    Action action;
    const char* text;
    const char* keys;
    bool (*enabled)(const Session&);
    void (*run)(Commands&);  ///< Null for a checkbox that only changes what is drawn.
};

constexpr auto menu_items = std::to_array<MenuItem>({
    {"&Game", Action::new_game, "&New game…", "Ctrl+N", outside_setup, call<&Commands::new_game>},
    {"", Action::players, "&Players…", "Ctrl+P", shows_game, call<&Commands::change_players>},
    {"", Action::set_up, "Se&t up a position", "Ctrl+E", outside_setup, call<&Commands::set_up>},
    {"-", Action::open, "&Open…", "Ctrl+O", outside_setup, call<&Commands::open>},
    {"", Action::save, "&Save", "Ctrl+S", game_to_save, call<&Commands::save>},
    {"", Action::save_as, "Save &as…", "Ctrl+Shift+S", game_to_save, call<&Commands::save_as>},
    {"-", Action::quit, "&Quit", "Ctrl+Q; Ctrl+W", always, close_window},
    {"&Edit", Action::undo, "&Undo", "Ctrl+Z", undo_possible, undo},
    {"", Action::redo, "&Redo", "Ctrl+Shift+Z; Ctrl+Y", redo_possible, redo},
    {"-", Action::copy_fen, "&Copy FEN", "Ctrl+C", outside_setup, call<&Commands::copy_fen>},
    {"", Action::paste_fen, "&Paste FEN", "Ctrl+V", always, call<&Commands::paste_fen>},
    {"&Play", Action::hint, "&Hint", "H", hint_possible, hint},
    {"", Action::run_or_pause, "", "Space", computers_turn, call<&Commands::run_or_pause>},
    {"-", Action::draw, "", "Ctrl+D", game_runs, call<&Commands::offer_draw>},
    {"", Action::resign, "&Resign", "Ctrl+R", game_runs, resign},
    {"&View", Action::flip, "&Flip the board", "F", always, flip_board},
    {"", Action::follow_mover, "Keep the &human on move below", "Shift+F", always, toggle_following},
    {"-", Action::evaluation_bar, "&Evaluation bar", "E", always, nullptr},
    {"", Action::best_move_arrow, "Best-move &arrow", "A", always, nullptr},
    {"", Action::review, "&Review the game", "R", has_moves, review_game},
    {"-", Action::first, "&Start of the game", "Home; Up", earlier_ply, show_first},
    {"", Action::previous, "&Previous move", "Left", earlier_ply, step_by<-1>},
    {"", Action::next, "&Next move", "Right", later_ply, step_by<1>},
    {"", Action::last, "&Last move", "End; Down", later_ply, show_last},
});

}  // namespace

Actions::Actions(QMenuBar& menus, Controller& controller, Commands& commands) : commands_(commands) {
    QMenu* menu = menus.addMenu(menu_items.front().opens);
    for (const MenuItem& row : menu_items) {
        const QString opens = row.opens;
        if (opens == "-")
            menu->addSeparator();
        else if (!opens.isEmpty() && opens != menu->title())
            menu = menus.addMenu(opens);
        QAction* action = actions_[row.action] = menu->addAction(row.text);
        action->setShortcuts(QKeySequence::listFromString(row.keys));
        action->setIconVisibleInMenu(false);
        action->setCheckable(row.run == nullptr || row.action == Action::follow_mover);
        QObject::connect(action, &QAction::triggered, &menus, [this, &controller, run = row.run] {
            controller.run([&] {
                if (run != nullptr)
                    run(commands_);
                else
                    controller.session().analysis.set_live(is_on(Action::evaluation_bar) ||
                                                           is_on(Action::best_move_arrow));
            });
        });
    }
}

bool Actions::is_on(Action action) const { return actions_.at(action)->isChecked(); }

void Actions::refresh() {
    const Session& session = commands_.session();
    for (const MenuItem& row : menu_items) actions_.at(row.action)->setEnabled(row.enabled(session));
    (*this)[Action::follow_mover].setChecked(session.cursor.flip_mode() == Flip::human_below);

    const auto name = [this](Action action, const char* in_menu, const char* on_button) {
        (*this)[action].setText(in_menu);
        (*this)[action].setIconText(on_button);
    };
    if (commands_.computers_run())
        name(Action::run_or_pause, "&Pause the computer", "Pause");
    else
        name(Action::run_or_pause, "Let the computer &play", "Go on");
    if (session.play.draw_offer())
        name(Action::draw, "Accept the &draw", "Accept");
    else
        name(Action::draw, "Offer a &draw", "Draw");
}

}  // namespace ivory::window
