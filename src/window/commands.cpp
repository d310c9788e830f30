#include "window/commands.hpp"

#include <QClipboard>
#include <QGuiApplication>
#include <QMenuBar>
#include <utility>

#include "formats/pgn/writer.hpp"
#include "notation/fen.hpp"
#include "platform/error.hpp"
#include "session/cursor.hpp"
#include "session/edits.hpp"
#include "session/movetext.hpp"
#include "session/play.hpp"
#include "session/setup.hpp"
#include "session/wording.hpp"
#include "window/dialogs/comment_dialog.hpp"
#include "window/dialogs/form.hpp"
#include "window/dialogs/help_dialogs.hpp"
#include "window/dialogs/settings_dialog.hpp"
#include "window/style/theme.hpp"

namespace ivory::window {

using session::Phase;

Commands::Commands(QWidget& window, Controller& controller)
    : window_(window), controller_(controller), session_(controller.session()), files_(window, controller) {}

bool Commands::clear_board() {
    // A finished game can still be saved until the next one starts.
    if (state_.phase() == Phase::playing && !files_.confirm_discard()) return false;
    session_.clear_board();
    return true;
}

void Commands::new_game() {
    GameChoice offered = last_choice_;
    offered.seats = session_.usual_seats();
    offered.clock = state_.time_control;
    if (!state_.shows_game() && state_.next_start.position() != Position{})
        offered.start = GameChoice::Start::on_board;
    else if (offered.start == GameChoice::Start::on_board)
        offered.start = GameChoice::Start::usual;
    const Position on_board = session_.position();

    const std::optional<GameChoice> choice = ask_new_game(window_, offered);
    if (!choice || !files_.confirm_discard()) return;
    last_choice_ = *choice;
    preferences_.set_players(choice->seats);
    session_.clear_board();
    session_.apply(session::set_time_control, choice->clock);
    const Position first = choice->start == GameChoice::Start::on_board ? on_board : Position{};
    if (choice->start == GameChoice::Start::chess960)
        session_.set_next_chess960(choice->chess960_number);
    else if (state_.next_start.position() != first)
        session_.apply(session::set_next_start, Game{first});
    session_.start_game(choice->seats);
    session_.apply(session::face_human);
    session_.let_computers_play();
}

void Commands::play_from_here() {
    if (files_.confirm_discard()) session_.play_from_view();
}

void Commands::play_again() {
    if (!files_.confirm_discard()) return;
    session_.play_again();
    session_.let_computers_play();
}

void Commands::resume() {
    session_.resume();
    session_.let_computers_play();
}

void Commands::study() {
    if (files_.confirm_discard()) session_.study();
}

void Commands::resign() {
    const Colour loser = state_.seats.only_human().value_or(state_.mover());
    if (confirm(window_, "Resign", "Resign the game for " + to_qstring(name_of(loser)) + '?'))
        session_.apply(session::resign, loser);
}

void Commands::show_keys() { show_keys_dialog(window_, *window_.findChild<QMenuBar*>()); }

void Commands::show_about() { show_about_dialog(window_, session_.data_folder()); }

void Commands::change_players() {
    const auto seats = ask_players(window_, state_.seats);
    if (!seats) return;
    session_.set_seats(*seats);
    preferences_.set_players(*seats);
    session_.let_computers_play();
}

void Commands::set_up() {
    if (clear_board()) session_.apply(session::begin_setup);
}

void Commands::change_settings() {
    std::optional<SettingsChoice> choice{{state_.me, session_.settings()}};
    // After a refusal the dialog opens again, so that the other changes are not lost.
    while ((choice = ask_settings(window_, *choice))) {
        try {
            if (choice->me != state_.me) session_.set_profile(choice->me);
            if (choice->engine != session_.settings()) session_.set_settings(choice->engine);
            preferences_.set_engine(choice->engine);
            return;
        } catch (const Error& error) {
            show_error(window_, "The settings could not be applied", error.what());
        }
    }
}

void Commands::restore_settings() {
    using session::EngineSettings;
    if (const auto seats = preferences_.players()) session_.set_usual_seats(*seats);
    const EngineSettings saved = preferences_.engine();
    // One at a time, so that a book that has gone does not cost the other settings.
    const auto restore = [&](auto EngineSettings::*member) {
        EngineSettings settings = session_.settings();
        if (std::exchange(settings.*member, saved.*member) != saved.*member)
            controller_.run([&] { session_.set_settings(settings); });
    };
    restore(&EngineSettings::lines);
    restore(&EngineSettings::threads);
    restore(&EngineSettings::hash_megabytes);
    restore(&EngineSettings::tablebases);
    if (session_.settings().book.empty()) restore(&EngineSettings::book);
}

void Commands::copy_fen() {
    QGuiApplication::clipboard()->setText(to_qstring(notation::to_fen(session_.position())));
    controller_.set_note("The FEN is copied.");
}

void Commands::copy_pgn() {
    QGuiApplication::clipboard()->setText(to_qstring(formats::to_pgn(state_.record())));
    controller_.set_note("The game is copied.");
}

void Commands::paste() {
    const QString pasted = QGuiApplication::clipboard()->text();
    const std::string text = pasted.toStdString();
    if (pasted.trimmed().isEmpty()) throw Error("the clipboard holds no text");
    if (state_.phase() == Phase::setting_up) {
        const Setup setup = notation::parse_setup(text);
        session_.apply(session::fill_board, setup.board);
        session_.apply(session::set_first_mover, setup.side_to_move);
        return;
    }
    // A FEN, even a broken one, begins with ranks between slashes.
    const QString first_word = pasted.simplified().section(' ', 0, 0);
    if (first_word.count('/') < 3 || first_word.contains(':')) return files_.open_text(text);
    const Position position = notation::parse_fen(text);
    if (clear_board()) session_.apply(session::set_next_start, Game{position});
}

void Commands::edit_comment() {
    const session::NodeId node = state_.node();
    const std::string move = move_on_view(state_);
    const QString old = to_qstring(session::comment_of(state_.tree[node])).simplified();
    const auto comment = ask_comment(window_, move.empty() ? "the game" : to_qstring(move), old);
    if (comment && comment != old) session_.apply(session::set_comment, node, comment->toStdString());
}

void Commands::run_or_pause() {
    session_.computers_run() ? session_.interrupt() : session_.let_computers_play();
}

}  // namespace ivory::window
