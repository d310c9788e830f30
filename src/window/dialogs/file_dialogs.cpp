#include "window/dialogs/file_dialogs.hpp"

#include <QFileDialog>

namespace ivory::window {
namespace {

std::optional<std::filesystem::path> ask_file(QFileDialog& dialog, QString& folder) {
    if (dialog.exec() != QDialog::Accepted) return std::nullopt;
    const QFileInfo file{dialog.selectedFiles().value(0)};
    folder = file.absolutePath();
    return file.filesystemAbsoluteFilePath();
}

}  // namespace

std::optional<std::filesystem::path> ask_file_to_open(QWidget& parent, QString& folder) {
    QFileDialog dialog{&parent, "Open a game – Ivory", folder, "Games (*.pgn *.xml);;All files (*)"};
    dialog.setFileMode(QFileDialog::ExistingFile);
    return ask_file(dialog, folder);
}

std::optional<std::filesystem::path> ask_file_to_save(QWidget& parent, QString& folder) {
    QFileDialog dialog{&parent, "Save the game – Ivory", folder, "PGN (*.pgn);;XML (*.xml)"};
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setOption(QFileDialog::DontConfirmOverwrite);
    dialog.setDefaultSuffix("pgn");
    QObject::connect(&dialog, &QFileDialog::filterSelected, &dialog,
                     [&dialog](const QString& filter) { dialog.setDefaultSuffix(filter.left(3).toLower()); });
    return ask_file(dialog, folder);
}

}  // namespace ivory::window
