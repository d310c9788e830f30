#include "window/file_commands.hpp"

#include <QAbstractButton>
#include <QMessageBox>
#include <utility>

#include "formats/game_file.hpp"
#include "platform/error.hpp"
#include "window/dialogs/file_dialogs.hpp"
#include "window/dialogs/form.hpp"
#include "window/style/theme.hpp"

namespace ivory::window {
namespace {

QString short_name(const std::filesystem::path& file) { return to_qstring(file.filename().string()); }

}  // namespace

bool FileCommands::confirm_discard() {
    if (!session_.document.unsaved()) return true;
    QMessageBox box{QMessageBox::NoIcon, "Unsaved game – Ivory",
                    "This game has not been saved. Save it first?",
                    QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, &window_};
    box.button(QMessageBox::Save)->setText("&Save");
    box.button(QMessageBox::Discard)->setText("&Discard");
    box.setDefaultButton(QMessageBox::Save);
    const int answer = box.exec();
    if (answer != QMessageBox::Save) return answer == QMessageBox::Discard;
    // XML has no place for notes, so after a save as XML the question may still stand.
    const auto& file = session_.document.file();
    const bool needs_pgn = file && formats::has_xml_ending(*file) && session_.document.has_unsaved_notes();
    return (needs_pgn ? save_as() : save()) && confirm_discard();
}

void FileCommands::open() {
    if (const auto file = ask_file_to_open(window_, folder_)) open_file(*file, {});
}

void FileCommands::open_at_start(const std::filesystem::path& file, const formats::ReadOptions& reading) {
    if (formats::holds_several_games(file))
        controller_.run([&] { session_.document.open(file, 1, reading); });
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
    if (collection_->is_stale()) collection_ = std::make_unique<CollectionDialog>(window_, file, reading);
    if (const auto number = collection_->ask_game())
        open_game(file, *number, reading, QString{"game %1 of "}.arg(*number) + short_name(file));
}

void FileCommands::open_game(const std::filesystem::path& file, int number,
                             const formats::ReadOptions& reading, const QString& name) {
    if (!confirm_discard()) return;
    try {
        formats::LoadedGame loaded = formats::load_game(file, number, reading);
        session_.document.load(std::move(loaded.tree));
        note_opened(name, loaded.warnings);
    } catch (const Error& error) {
        show_error(window_, "The game could not be opened", error.what());
    }
}

void FileCommands::open_text(const std::string& pgn) {
    formats::LoadedGame loaded = formats::load_pgn_text(pgn);
    if (!confirm_discard()) return;
    session_.document.load(std::move(loaded.tree));
    note_opened(loaded.more_games_follow ? "the first of the pasted games" : "the pasted game",
                loaded.warnings);
}

void FileCommands::note_opened(const QString& name, const std::vector<std::string>& remarks) {
    QStringList lines{"Opened " + name + '.'};
    for (const std::string& remark : remarks) lines << to_qstring(remark);
    controller_.set_note(lines.join('\n'));
}

bool FileCommands::save() {
    const auto file = session_.document.file();
    return file ? save_to(*file, false) : save_as();
}

bool FileCommands::save_as() {
    // The dialog asks before it names a file that exists.
    const auto file = ask_file_to_save(window_, folder_);
    return file && save_to(*file, true);
}

bool FileCommands::save_to(const std::filesystem::path& file, bool may_replace) {
    try {
        session_.document.save(file, may_replace);
    } catch (const Error& error) {
        show_error(window_, "The game could not be saved", error.what());
        return false;
    }
    controller_.set_note(
        "Saved as " + short_name(file) +
        (session_.document.unsaved() ? ", without the variations and notes: only PGN keeps them." : "."));
    return true;
}

}  // namespace ivory::window
