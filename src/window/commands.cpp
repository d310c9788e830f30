#include "window/commands.hpp"

#include <QAbstractButton>
#include <QClipboard>
#include <QGuiApplication>
#include <QMessageBox>

#include "notation/fen.hpp"
#include "platform/error.hpp"
#include "window/dialogs/file_dialogs.hpp"
#include "window/style/theme.hpp"

namespace ivory::window {

using session::Phase;

Commands::Commands(QWidget& window, Controller& controller)
    : window_(window), controller_(controller), session_(controller.session()), autoplay_(controller) {}

bool Commands::confirm_discard() {
    if (!session_.document.unsaved()) return true;
    QMessageBox box{QMessageBox::NoIcon, "Unsaved game – Ivory",
                    "This game has not been saved. Save it first?",
                    QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, &window_};
    box.button(QMessageBox::Save)->setText("&Save");
    box.button(QMessageBox::Discard)->setText("&Discard");
    box.setDefaultButton(QMessageBox::Save);
    const int answer = box.exec();
    return answer == QMessageBox::Save ? save() : answer == QMessageBox::Discard;
}

void Commands::show_error(const QString& heading, const QString& reason) {
    QMessageBox box{QMessageBox::Warning, heading + " – Ivory", heading + ".\n\n" + reason, QMessageBox::Ok,
                    &window_};
    box.setTextFormat(Qt::PlainText);
    box.exec();
}

bool Commands::confirm_abandon() {
    // A finished game can still be saved until the next one starts.
    return session_.phase() != Phase::playing || confirm_discard();
}

void Commands::abandon_game() {
    if (session_.phase() == Phase::playing) session_.play.abort();
    if (session_.phase() == Phase::setting_up) session_.setup.cancel();
}

void Commands::new_game() {
    GameChoice offered = last_choice_;
    offered.clock = session_.play.time_control();
    if (!session_.shows_game() && session_.setup.next_start() != Position{})
        offered.start = GameChoice::Start::on_board;
    else if (offered.start == GameChoice::Start::on_board)
        offered.start = GameChoice::Start::usual;
    const Position on_board = session_.cursor.position();

    const std::optional<GameChoice> choice = ask_new_game(window_, offered);
    if (!choice || !confirm_discard()) return;
    last_choice_ = *choice;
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
    if (!confirm_discard()) return false;
    const session::Seats& last = last_choice_.seats;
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
    autoplay_.start();
}

void Commands::set_up() {
    if (!confirm_abandon()) return;
    abandon_game();
    session_.setup.begin();
}

void Commands::open() {
    const auto choice = ask_game_to_open(window_, folder_);
    if (!choice || !confirm_discard()) return;
    try {
        QStringList lines{"Opened " + to_qstring(choice->file.filename().string()) + '.'};
        for (const std::string& remark : session_.document.open(choice->file, choice->number))
            lines << to_qstring(remark);
        controller_.set_note(lines.join('\n'));
    } catch (const Error& error) {
        show_error("The game could not be opened", to_qstring(error.what()));
    }
}

bool Commands::save() {
    return save_to(session_.document.file() ? session_.document.file() : ask_file_to_save(window_, folder_));
}

bool Commands::save_as() { return save_to(ask_file_to_save(window_, folder_)); }

bool Commands::save_to(const std::optional<std::filesystem::path>& file) {
    if (!file) return false;
    try {
        // The dialog has asked about replacing a file.
        session_.document.save(*file, /*force=*/true);
    } catch (const Error& error) {
        show_error("The game could not be saved", to_qstring(error.what()));
        return false;
    }
    controller_.set_note("Saved as " + to_qstring(file->filename().string()) + '.');
    return true;
}

void Commands::copy_fen() {
    QGuiApplication::clipboard()->setText(to_qstring(notation::to_fen(session_.cursor.position())));
    controller_.set_note("The FEN is copied.");
}

void Commands::paste_fen() {
    const std::string fen = QGuiApplication::clipboard()->text().toStdString();
    if (session_.phase() == Phase::setting_up) {
        const Setup setup = notation::parse_setup(fen);
        session_.setup.fill(setup.board);
        session_.setup.set_first_mover(setup.side_to_move);
        return;
    }
    const Position position = notation::parse_fen(fen);
    if (!confirm_abandon()) return;
    abandon_game();
    session_.setup.set_next_start(position);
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
