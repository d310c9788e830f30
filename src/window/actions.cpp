#include "window/actions.hpp"

#include <QAction>
#include <QMenu>
#include <QMenuBar>
#include <algorithm>
#include <array>
#include <utility>

#include "chess/rules.hpp"
#include "formats/glyphs.hpp"
#include "session/cursor.hpp"
#include "session/drill.hpp"
#include "session/edits.hpp"
#include "session/play.hpp"
#include "window/style/theme.hpp"

namespace ivory::window {
namespace {

using formats::Nag;
using session::Flip;
using session::Phase;
using session::Session;
using session::State;

bool always(const State& /*state*/) { return true; }
bool outside_setup(const State& state) { return !state.draft; }
bool shows_game(const State& state) { return state.shows_game(); }
bool has_players(const State& state) { return state.shows_game() && state.phase() != Phase::studying; }
bool has_edits(const State& state) { return !state.draft && !state.edits.empty(); }
bool can_take_back(const State& state) {
    return can_undo(state) || (!state.draft && (state.recent_edits > 0 || state.in_variation()));
}
bool game_runs(const State& state) { return state.phase() == Phase::playing; }
bool game_to_save(const State& state) { return state.has_game(); }
bool computers_turn(const State& state) { return state.computer_to_move(); }
bool hint_possible(const State& state) {
    return state.shows_game() && state.person_may_move() && !legal_moves(state.position()).empty();
}
bool shows_move(const State& state) { return state.shows_game() && state.ply() > 0; }
bool has_moves(const State& state) { return state.shows_game() && !state.main_line.moves().empty(); }
bool looking_back(const State& state) { return state.looking_back(); }
bool line_goes_on(const State& state) {
    return state.shows_game() && !state.tree[state.node()].children.empty();
}
bool has_alternatives(const State& state) {
    return shows_move(state) && state.tree[state.tree[state.node()].parent].children.size() > 1;
}
bool in_variation(const State& state) { return state.shows_game() && state.in_variation(); }
bool exploring(const State& state) { return state.explorer && !state.draft; }
bool drilling(const State& state) { return state.drill.active(); }
bool problem_open(const State& state) { return state.drill.is_open(); }
bool may_retry(const State& state) { return has_moves(state) || drilling(state); }

template <auto method>
void call_files(Commands& commands) {
    (commands.files().*method)();
}

template <auto command, auto... arguments>
void apply(Commands& commands) {
    commands.session().apply(command, arguments...);
}

template <auto method>
void call_session(Commands& commands) {
    (commands.session().*method)();
}

template <auto method>
void call(Commands& commands) {
    (commands.*method)();
}

/// At the end of the game it enters the variation that goes on from there.
void step_forward(Commands& commands) {
    Session& session = commands.session();
    session.apply(session::go_to, session.state().tree[session.state().node()].children.front());
}
void close_window(Commands& commands) { commands.window().close(); }
void review_game(Commands& commands) { commands.session().request_review(); }
void report_on_my_games(Commands& commands) { commands.session().request_report(); }
void begin_retry(Commands& commands) {
    Session& session = commands.session();
    session.state().drill.active() ? session.apply(session::show_problem) : session.begin_retry();
}

/// With no argument it removes the mark.
template <Nag... mark>
void set_mark(Commands& commands) {
    commands.session().apply(session::set_mark, std::optional<Nag>{mark...});
}

void toggle_following(Commands& commands) {
    Session& session = commands.session();
    const Flip fixed = session.state().bottom() == Colour::white ? Flip::white_below : Flip::black_below;
    session.apply(session::set_flip, session.state().flip == Flip::human_below ? fixed : Flip::human_below);
}

struct MenuItem {
    const char* opens;  ///< The name of a menu that starts here, "-" for a separator, or empty.
    Action action;
    const char* text;
    const char* keys;
    bool (*enabled)(const State&);
    void (*run)(Commands&);  ///< Null for a checkbox that only changes what is drawn.
};

constexpr auto menu_items = std::to_array<MenuItem>({
    {"&Game", Action::new_game, "&New game…", "Ctrl+N", outside_setup, call<&Commands::new_game>},
    {"", Action::play_from_here, "Play &from here", "Ctrl+H", outside_setup, call<&Commands::play_from_here>},
    {"", Action::again, "Play aga&in", "Ctrl+Shift+N", outside_setup, call<&Commands::play_again>},
    {"", Action::resume, "&Resume", "Ctrl+U", outside_setup, call<&Commands::resume>},
    {"", Action::study, "New stu&dy", "Ctrl+T", outside_setup, call<&Commands::study>},
    {"", Action::players, "&Players…", "Ctrl+P", has_players, call<&Commands::change_players>},
    {"", Action::set_up, "Se&t up a position", "Ctrl+E", outside_setup, call<&Commands::set_up>},
    {"-", Action::open, "&Open…", "Ctrl+O", outside_setup, call_files<&FileCommands::open>},
    {"", Action::my_games, "&My games…", "Ctrl+M", outside_setup, call_files<&FileCommands::open_my_games>},
    {"", Action::choose_game, "Another &game of the collection…", "Ctrl+G", outside_setup,
     call_files<&FileCommands::choose_game>},
    {"", Action::save, "&Save", "Ctrl+S", game_to_save, call_files<&FileCommands::save>},
    {"", Action::save_as, "Save &as…", "Ctrl+Shift+S", game_to_save, call_files<&FileCommands::save_as>},
    {"-", Action::settings, "S&ettings…", "Ctrl+,", always, call<&Commands::change_settings>},
    {"-", Action::quit, "&Quit", "Ctrl+Q; Ctrl+W", always, close_window},
    {"&Edit", Action::undo, "&Undo", "Ctrl+Z", can_take_back, apply<session::revert_or_undo>},
    {"", Action::redo, "&Redo", "Ctrl+Shift+Z; Ctrl+Y", session::can_redo, apply<session::redo, 1>},
    {"", Action::revert, "Re&vert the last edit", "Ctrl+Alt+Z", has_edits, apply<session::revert>},
    {"-", Action::copy_fen, "&Copy FEN", "Ctrl+C", outside_setup, call<&Commands::copy_fen>},
    {"", Action::copy_pgn, "Copy the &game", "Ctrl+Shift+C", game_to_save, call<&Commands::copy_pgn>},
    {"", Action::paste, "&Paste a game or FEN", "Ctrl+V", always, call<&Commands::paste>},
    {"&Play", Action::hint, "&Hint", "H", hint_possible, call_session<&Session::request_hint>},
    {"", Action::run_or_pause, "", "Space", computers_turn, call<&Commands::run_or_pause>},
    {"-", Action::draw, "", "Ctrl+D", game_runs, call_session<&Session::offer_draw>},
    {"", Action::resign, "&Resign…", "Ctrl+R", game_runs, call<&Commands::resign>},
    {"&View", Action::flip, "&Flip the board", "F", always, apply<session::flip>},
    {"", Action::follow_mover, "Keep the &human on move below", "Shift+F", always, toggle_following},
    {"-", Action::first, "&Start of the game", "Home; Up", shows_move, apply<session::go_to_ply, 0>},
    {"", Action::previous, "&Previous move", "Left", shows_move, apply<session::step, -1>},
    {"", Action::next, "&Next move", "Right", line_goes_on, step_forward},
    {"", Action::last, "&Last move", "End; Down", looking_back, apply<session::go_to_present>},
    {"", Action::previous_variation, "P&revious variation", "Shift+Up", has_alternatives,
     apply<session::switch_variation, -1>},
    {"", Action::next_variation, "Next &variation", "Shift+Down", has_alternatives,
     apply<session::switch_variation, 1>},
    {"&Move", Action::comment, "&Comment…", "C", shows_game, call<&Commands::edit_comment>},
    {"", Action::promote, "&Promote the variation", "P", in_variation, apply<session::promote>},
    {"", Action::prune, "&Delete the variation", "Del", in_variation, apply<session::prune>},
    {"-", Action::mark_good, "Good move  !", "1", shows_move, set_mark<Nag::good>},
    {"", Action::mark_mistake, "Mistake  ?", "2", shows_move, set_mark<Nag::mistake>},
    {"", Action::mark_brilliant, "Brilliant move  !!", "3", shows_move, set_mark<Nag::brilliant>},
    {"", Action::mark_blunder, "Blunder  ??", "4", shows_move, set_mark<Nag::blunder>},
    {"", Action::mark_interesting, "Interesting move  !?", "5", shows_move, set_mark<Nag::interesting>},
    {"", Action::mark_dubious, "Dubious move  ?!", "6", shows_move, set_mark<Nag::dubious>},
    {"", Action::no_mark, "No mark", "0", shows_move, set_mark<>},
    {"&Analysis", Action::evaluation_bar, "&Evaluation bar", "E", always, nullptr},
    {"", Action::best_move_arrow, "Best-move &arrow", "A", always, nullptr},
    {"", Action::best_lines, "Best &lines", "L", always, nullptr},
    {"", Action::threat, "The opponent's &threat", "X", outside_setup,
     call_session<&Session::request_threat>},
    {"-", Action::review, "&Review the game", "R", has_moves, review_game},
    {"&Coach", Action::retry, "Retry the &mistakes", "T", may_retry, begin_retry},
    {"", Action::drill, "&Drill what is due", "D", outside_setup, call_files<&FileCommands::drill>},
    {"", Action::drill_file, "Drill a &file…", "Shift+D", outside_setup,
     call_files<&FileCommands::drill_file>},
    {"-", Action::show_solution, "Show the &solution", "S", problem_open, apply<session::reveal_solution>},
    {"", Action::next_problem, "&Next problem", "N", drilling, call_session<&Session::next_problem>},
    {"", Action::stop_drill, "St&op the drill", "Shift+T", drilling, apply<session::stop_drill>},
    {"-", Action::report, "&What to work on", "W", outside_setup, report_on_my_games},
    {"", Action::report_on_file, "&Report on a player…", "Shift+W", outside_setup,
     call_files<&FileCommands::report_on_file>},
    {"&Openings", Action::explore, "&Explore a collection…", "O", outside_setup,
     call_files<&FileCommands::explore>},
    {"", Action::games_here, "&Games with this position…", "G", exploring,
     call_files<&FileCommands::choose_game_here>},
    {"", Action::stop_exploring, "&Stop exploring", "Shift+O", exploring,
     call_session<&Session::stop_exploring>},
    {"&Help", Action::keys, "&Keys and mouse", "F1", always, call<&Commands::show_keys>},
    {"", Action::about, "&About Ivory", "", always, call<&Commands::show_about>},
});

/// The checkboxes that need live analysis, with their names in the preferences.
constexpr std::array live_views{std::pair{Action::evaluation_bar, "evaluation_bar"},
                                std::pair{Action::best_move_arrow, "best_move_arrow"},
                                std::pair{Action::best_lines, "best_lines"}};

}  // namespace

Actions::Actions(QMenuBar& menus, Controller& controller, Commands& commands) : commands_(commands) {
    QMenu* menu = menus.addMenu(menu_items.front().opens);
    for (const MenuItem& item : menu_items) {
        const QString opens = item.opens;
        if (opens == "-")
            menu->addSeparator();
        else if (!opens.isEmpty() && opens != menu->title())
            menu = menus.addMenu(opens);
        if (item.action == Action::comment) move_menu_ = menu;
        QAction* action = actions_[item.action] = menu->addAction(item.text);
        action->setShortcuts(QKeySequence::listFromString(item.keys));
        action->setIconVisibleInMenu(false);
        action->setCheckable(item.run == nullptr || item.action == Action::follow_mover);
        QObject::connect(action, &QAction::triggered, &menus, [this, &controller, &item] {
            controller.run([&] {
                // The actions are enabled a moment after the session changes, so a key may come in between.
                if (item.enabled(commands_.session().state()))
                    item.run != nullptr ? item.run(commands_) : update_live_analysis();
            });
        });
    }
    add_glyph_menus(controller);
    for (const auto& [view, name] : live_views) (*this)[view].setChecked(commands.preferences().shows(name));
    update_live_analysis();
}

void Actions::add_glyph_menus(Controller& controller) {
    for (const auto& [kind, name] : {std::pair{formats::GlyphKind::position, "&Assess the position"},
                                     std::pair{formats::GlyphKind::remark, "&Other signs"}}) {
        QMenu* menu = glyph_menus_.emplace_back(move_menu_->addMenu(name));
        move_menu_->insertMenu(actions_.at(Action::no_mark), menu);
        for (const formats::Glyph& glyph : formats::glyphs()) {
            if (glyph.kind != kind) continue;
            const QAction* action =
                menu->addAction(to_qstring(glyph.meaning) + "  " + to_qstring(glyph.symbol));
            QObject::connect(action, &QAction::triggered, menu, [&controller, &glyph] {
                controller.run([&] { controller.session().apply(session::set_mark, glyph.nag); });
            });
        }
    }
}

bool Actions::is_on(Action action) const { return actions_.at(action)->isChecked(); }

void Actions::update_live_analysis() {
    for (const auto& [view, name] : live_views) commands_.preferences().set_shows(name, is_on(view));
    commands_.session().set_live_analysis(
        std::ranges::any_of(live_views, [this](const auto& view) { return is_on(view.first); }));
}

void Actions::refresh() {
    const State& state = commands_.session().state();
    for (const MenuItem& row : menu_items) actions_.at(row.action)->setEnabled(row.enabled(state));
    for (QMenu* menu : glyph_menus_) menu->setEnabled(shows_move(state));
    if (!commands_.files().has_collection()) (*this)[Action::choose_game].setEnabled(false);
    if (state.origin != session::Origin::loaded && !commands_.session().offers_resume())
        (*this)[Action::resume].setEnabled(false);
    (*this)[Action::follow_mover].setChecked(state.flip == Flip::human_below);

    const auto name = [this](Action action, const char* in_menu, const char* on_button) {
        (*this)[action].setText(in_menu);
        (*this)[action].setIconText(on_button);
    };
    (*this)[Action::undo].setText(state.recent_edits > 0 ? "&Undo the " + to_qstring(state.edits.back().name)
                                                         : "&Undo");
    (*this)[Action::next_problem].setIconText(problem_open(state) ? "Skip" : "Next");
    if (commands_.session().computers_run())
        name(Action::run_or_pause, "&Pause the computer", "Pause");
    else
        name(Action::run_or_pause, "Let the computer &play", "Go on");
    if (state.draw_offer)
        name(Action::draw, "Accept the &draw", "Accept");
    else
        name(Action::draw, "Offer a &draw", "Draw");
}

}  // namespace ivory::window
