#include "window/commands.hpp"

#include <QClipboard>
#include <QGuiApplication>
#include <algorithm>
#include <iterator>
#include <utility>

#include "formats/pgn/writer.hpp"
#include "notation/fen.hpp"
#include "notation/san.hpp"
#include "platform/error.hpp"
#include "session/movetext.hpp"
#include "window/dialogs/comment_dialog.hpp"
#include "window/dialogs/form.hpp"
#include "window/dialogs/settings_dialog.hpp"
#include "window/style/theme.hpp"

namespace ivory::window {

using session::Phase;

Commands::Commands(QWidget& window, Controller& controller)
    : window_(window),
      controller_(controller),
      session_(controller.session()),
      autoplay_(controller),
      files_(window, controller) {}

bool Commands::confirm_abandon() {
    // A finished game can still be saved until the next one starts.
    return session_.phase() != Phase::playing || files_.confirm_discard();
}

void Commands::abandon_game() {
    if (session_.phase() == Phase::playing) session_.play.abort();
    if (session_.phase() == Phase::setting_up) session_.setup.cancel();
}

void Commands::new_game() {
    GameChoice offered = last_choice_;
    offered.seats = preferences_.players();
    offered.clock = session_.play.time_control();
    if (!session_.shows_game() && session_.setup.next_start() != Position{})
        offered.start = GameChoice::Start::on_board;
    else if (offered.start == GameChoice::Start::on_board)
        offered.start = GameChoice::Start::usual;
    const Position on_board = session_.cursor.position();

    const std::optional<GameChoice> choice = ask_new_game(window_, offered);
    if (!choice || !files_.confirm_discard()) return;
    last_choice_ = *choice;
    preferences_.set_players(choice->seats);
    abandon_game();
    session_.play.set_time_control(choice->clock);
    const Position first = choice->start == GameChoice::Start::on_board ? on_board : Position{};
    if (choice->start == GameChoice::Start::chess960)
        session_.setup.set_next_chess960(choice->chess960_number);
    else if (session_.setup.next_start() != first)
        session_.setup.set_next_start(first);
    start(choice->seats);
}

bool Commands::start_against_computer() {
    if (!files_.confirm_discard()) return false;
    const session::Seats last = preferences_.players();
    session::Seat computer = last.black.is_human() ? last.white : last.black;
    if (computer.is_human()) computer.computer = player::Strength{};
    const bool human_is_white = session_.play.position().side_to_move() == Colour::white;
    session_.play.start(human_is_white ? session::Seats{{}, computer} : session::Seats{computer, {}});
    return true;
}

void Commands::start(const session::Seats& seats) {
    if (session_.cursor.flip_mode() != session::Flip::human_below)
        session_.cursor.set_flip_mode(seats.only_human() == Colour::black ? session::Flip::black_below
                                                                          : session::Flip::white_below);
    session_.play.start(seats);
    autoplay_.start();
}

void Commands::change_players() {
    const auto seats = ask_players(window_, session_.play.seats());
    if (!seats) return;
    session_.play.set_seats(*seats);
    preferences_.set_players(*seats);
    autoplay_.start();
}

void Commands::set_up() {
    if (!confirm_abandon()) return;
    abandon_game();
    session_.setup.begin();
}

void Commands::change_settings() {
    std::optional settings = session_.engines.settings();
    // After a refusal the dialog opens again, so that the other changes are not lost.
    while ((settings = ask_settings(window_, *settings))) {
        try {
            if (settings != session_.engines.settings()) session_.engines.set_settings(*settings);
            preferences_.set_engine(*settings);
            return;
        } catch (const Error& error) {
            show_error(window_, "The settings could not be applied", error.what());
        }
    }
}

void Commands::restore_settings() {
    using session::EngineSettings;
    const EngineSettings saved = preferences_.engine();
    // One at a time, so that a book that has gone does not cost the other settings.
    const auto restore = [&](auto EngineSettings::*member) {
        EngineSettings settings = session_.engines.settings();
        if (std::exchange(settings.*member, saved.*member) != saved.*member)
            controller_.run([&] { session_.engines.set_settings(settings); });
    };
    restore(&EngineSettings::lines);
    restore(&EngineSettings::threads);
    restore(&EngineSettings::hash_megabytes);
    restore(&EngineSettings::tablebases);
    if (session_.engines.settings().book.empty()) restore(&EngineSettings::book);
}

void Commands::copy_fen() {
    QGuiApplication::clipboard()->setText(to_qstring(notation::to_fen(session_.cursor.position())));
    controller_.set_note("The FEN is copied.");
}

void Commands::copy_pgn() {
    QGuiApplication::clipboard()->setText(to_qstring(formats::to_pgn(session_.document.record())));
    controller_.set_note("The game is copied.");
}

void Commands::paste() {
    const QString pasted = QGuiApplication::clipboard()->text();
    const std::string text = pasted.toStdString();
    if (pasted.trimmed().isEmpty()) throw Error("the clipboard holds no text");
    if (session_.phase() == Phase::setting_up) {
        const Setup setup = notation::parse_setup(text);
        session_.setup.fill(setup.board);
        session_.setup.set_first_mover(setup.side_to_move);
        return;
    }
    // A FEN, even a broken one, begins with ranks between slashes.
    const QString first_word = pasted.simplified().section(' ', 0, 0);
    if (first_word.count('/') < 3 || first_word.contains(':')) return files_.open_text(text);
    const Position position = notation::parse_fen(text);
    if (!confirm_abandon()) return;
    abandon_game();
    session_.setup.set_next_start(position);
}

void Commands::edit_comment() {
    const Game line = session_.cursor.game();
    const session::NodeId node = session_.cursor.node();
    const std::string move =
        line.moves().empty()
            ? "the game"
            : notation::to_san_line(line.positions()[line.moves().size() - 1], line.moves().last(1));
    const QString old = to_qstring(comment_of(session_.tree()[node])).simplified();
    const auto comment = ask_comment(window_, to_qstring(move), old);
    if (!comment || comment == old) return;
    // A computer's move or a review may have moved the cursor or rebuilt the tree meanwhile.
    session::NodeId target = session::GameTree::root;
    for (const Move played : line.moves()) {
        const auto& children = session_.tree()[target].children;
        const auto child = std::ranges::find(children, played,
                                             [this](session::NodeId id) { return session_.tree()[id].move; });
        if (child == children.end()) throw Error("the game no longer has that move");
        target = *child;
    }
    const bool follows_game = !session_.cursor.looking_back();
    session_.cursor.go_to(target);
    session_.cursor.set_comment(comment->toStdString());
    if (follows_game) session_.cursor.go_to_present();
}

void Commands::switch_variation(int places) {
    const session::GameTree& tree = session_.tree();
    const std::vector<session::NodeId>& moves = tree[tree[session_.cursor.node()].parent].children;
    const auto place = std::ranges::find(moves, session_.cursor.node()) - moves.begin();
    session_.cursor.go_to(moves[(place + places + std::ssize(moves)) % std::ssize(moves)]);
}

void Commands::run_or_pause() {
    if (autoplay_.running())
        autoplay_.stop();
    else
        autoplay_.start();
}

void Commands::offer_draw() {
    if (session_.play.draw_offer())
        session_.play.answer_draw(true);
    else
        session_.play.offer_draw(session_.play.seats().only_human());
}

}  // namespace ivory::window
