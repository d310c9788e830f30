#include "window/dialogs/file_dialogs.hpp"

#include <QFileDialog>
#include <QInputDialog>
#include <limits>

#include "formats/game_file.hpp"

namespace ivory::window {
namespace {

std::optional<std::filesystem::path> ask_file(QFileDialog& dialog, QString& folder) {
    if (dialog.exec() != QDialog::Accepted) return std::nullopt;
    const QFileInfo file{dialog.selectedFiles().value(0)};
    folder = file.absolutePath();
    return file.filesystemAbsoluteFilePath();
}

}  // namespace

std::optional<GameInFile> ask_game_to_open(QWidget& parent, QString& folder) {
    QFileDialog dialog{&parent, "Open a game – Ivory", folder, "Games (*.pgn *.xml);;All files (*)"};
    dialog.setFileMode(QFileDialog::ExistingFile);
    const auto file = ask_file(dialog, folder);
    if (!file) return std::nullopt;
    if (!formats::holds_several_games(*file)) return GameInFile{*file};
    bool answered = false;
    const int number =
        QInputDialog::getInt(&parent, "Which game – Ivory", "The file holds several games. Open number:", 1,
                             1, std::numeric_limits<int>::max(), 1, &answered);
    return answered ? std::optional{GameInFile{*file, number}} : std::nullopt;
}

std::optional<std::filesystem::path> ask_file_to_save(QWidget& parent, QString& folder) {
    QFileDialog dialog{&parent, "Save the game – Ivory", folder, "PGN (*.pgn);;XML (*.xml)"};
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("pgn");
    QObject::connect(&dialog, &QFileDialog::filterSelected, &dialog,
                     [&dialog](const QString& filter) { dialog.setDefaultSuffix(filter.left(3).toLower()); });
    return ask_file(dialog, folder);
}

}  // namespace ivory::window
