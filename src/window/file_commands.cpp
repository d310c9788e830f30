#include "window/file_commands.hpp"

#include <QAbstractButton>
#include <QMessageBox>
#include <algorithm>
#include <span>
#include <system_error>
#include <utility>

#include "formats/game_file.hpp"
#include "platform/error.hpp"
#include "session/cursor.hpp"
#include "window/dialogs/file_dialogs.hpp"
#include "window/dialogs/form.hpp"
#include "window/dialogs/study_dialogs.hpp"
#include "window/style/theme.hpp"

namespace ivory::window {
namespace {

QString short_name(const std::filesystem::path& file) { return to_qstring(file.filename().string()); }

}  // namespace

bool FileCommands::confirm_discard() {
    if (!session_.risks_loss()) return true;
    QMessageBox box{QMessageBox::NoIcon, "Unsaved game – Ivory",
                    "This game has not been saved. Save it first?",
                    QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, &window_};
    box.button(QMessageBox::Save)->setText("&Save");
    box.button(QMessageBox::Discard)->setText("&Discard");
    box.setDefaultButton(QMessageBox::Save);
    const int answer = box.exec();
    if (answer != QMessageBox::Save) return answer == QMessageBox::Discard;
    // XML does not hold the whole game, so the question would come again.
    const auto& file = session_.state().file;
    return (file && formats::has_xml_ending(*file) ? save_as() : save()) && confirm_discard();
}

void FileCommands::open() {
    if (const auto file = ask_file_to_open(window_, folder_)) open_file(*file, {});
}

void FileCommands::open_my_games() {
    const std::filesystem::path file = session_.my_games();
    std::error_code absent;
    if (!std::filesystem::exists(file, absent))
        throw Error("you have no games yet; each one is kept when it ends");
    collection_ = std::make_unique<CollectionDialog>(window_, file, formats::ReadOptions{}, /*is_mine=*/true);
    choose_game();
}

void FileCommands::open_at_start(const std::filesystem::path& file, const formats::ReadOptions& reading) {
    if (formats::holds_several_games(file))
        controller_.run([&] { session_.load(formats::load_game(file, 1, reading), file, reading); });
    open_file(file, reading);
}

void FileCommands::open_file(const std::filesystem::path& file, const formats::ReadOptions& reading) {
    if (!formats::holds_several_games(file)) return open_game(file, 1, reading, short_name(file));
    collection_ = std::make_unique<CollectionDialog>(window_, file, reading);
    choose_game();
}

void FileCommands::choose_game() {
    const std::filesystem::path file = collection_->file();
    const formats::ReadOptions reading = collection_->reading();
    if (collection_->is_stale())
        collection_ = std::make_unique<CollectionDialog>(window_, file, reading, collection_->is_mine());
    if (const auto number = collection_->ask_game())
        open_game(file, *number, reading, QString{"game %1 of "}.arg(*number) + short_name(file));
}

void FileCommands::explore() {
    const auto& explorer = session_.state().explorer;
    if (const auto choice =
            ask_games_to_explore(window_, explorer ? explorer->choice() : formats::ChosenGames{}))
        session_.explore(choice->games, choice->as_book);
}

void FileCommands::choose_game_here() {
    const std::shared_ptr<const formats::Explorer> explorer = session_.state().explorer;
    const formats::ChosenGames& games = explorer->choice();
    const Position position = session_.position();
    const auto list = [&](const CollectionDialog::TakeGame& take) {
        for (const formats::GameSummary* game : explorer->games(position)) {
            if (!take(*game)) return;
        }
    };
    const auto number =
        CollectionDialog{window_, games.file, games.options, /*is_mine=*/false, list}.ask_game();
    if (!number) return;
    open_game(games.file, *number, games.options,
              QString{"game %1 of "}.arg(*number) + short_name(games.file));
    const std::span<const Position> positions = session_.state().main_line.positions();
    const auto here =
        std::ranges::find(positions, position.key(), [](const Position& one) { return one.key(); });
    if (here != positions.end())
        session_.apply(session::go_to_ply, static_cast<int>(here - positions.begin()));
}

void FileCommands::begin_drill(const session::FileAndWords& subject) {
    if (confirm_discard()) session_.begin_drill(subject);
}

void FileCommands::drill_file() {
    if (const auto subject = ask_file_to_drill(window_, last_drilled_)) begin_drill(last_drilled_ = *subject);
}

void FileCommands::report_on_file() {
    if (const auto subject = ask_player_to_report(window_)) session_.request_report(*subject);
}

void FileCommands::show_report(const session::ReportReady& ready) {
    const std::optional<review::ErrorKind> kind = show_report_dialog(window_, ready.report);
    if (!kind) return;
    session::FileAndWords subject = ready.subject;
    subject.words.emplace_back(kind->theme);
    begin_drill(subject);
}

void FileCommands::open_game(const std::filesystem::path& file, int number,
                             const formats::ReadOptions& reading, const QString& name) {
    if (!confirm_discard()) return;
    try {
        take_up(formats::load_game(file, number, reading), name, file, reading);
    } catch (const Error& error) {
        show_error(window_, "The game could not be opened", error.what());
    }
}

void FileCommands::open_text(const std::string& pgn) {
    formats::LoadedGame loaded = formats::load_pgn_text(pgn);
    const QString name = loaded.more_games_follow ? "the first of the pasted games" : "the pasted game";
    if (confirm_discard()) take_up(std::move(loaded), name);
}

void FileCommands::take_up(formats::LoadedGame loaded, const QString& name, const std::filesystem::path& file,
                           const formats::ReadOptions& reading) {
    // The name says which game of several it is.
    loaded.more_games_follow = false;
    QStringList lines{"Opened " + name + '.'};
    for (const std::string& remark : session_.load(std::move(loaded), file, reading))
        lines << to_qstring(remark);
    controller_.set_note(lines.join('\n'));
}

bool FileCommands::save() {
    const auto file = session_.state().file;
    return file ? save_to(*file, false) : save_as();
}

bool FileCommands::save_as() {
    const auto chosen = ask_file_to_save(window_, folder_);
    if (!chosen) return false;
    const auto& [file, page_kind] = *chosen;
    // A PGN file gains the game, but an XML file or a page holds only one.
    std::error_code absent;
    const bool is_page = review::has_html_ending(file);
    const bool replaces = (is_page || formats::has_xml_ending(file)) && std::filesystem::exists(file, absent);
    if (replaces && !confirm(window_, "Replace", short_name(file) + " exists already. Replace it?"))
        return false;
    if (!is_page) return save_to(file, replaces);
    controller_.set_note(to_qstring(session_.save_page(file, page_kind, replaces)));
    return false;
}

bool FileCommands::save_to(const std::filesystem::path& file, bool may_replace) {
    try {
        controller_.set_note({});
        const std::string news = session_.save(file, may_replace);
        if (!controller_.note().refusal) controller_.set_note(to_qstring(news));
        return true;
    } catch (const Error& error) {
        show_error(window_, "The game could not be saved", error.what());
        return false;
    }
}

}  // namespace ivory::window
