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

std::optional<FileToSave> ask_file_to_save(QWidget& parent, QString& folder) {
    QFileDialog dialog{&parent, "Save the game – Ivory", folder,
                       "PGN (*.pgn);;XML (*.xml);;Lesson to read (*.html);;Quiz (*.html)"};
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setOption(QFileDialog::DontConfirmOverwrite);
    dialog.setDefaultSuffix("pgn");
    QObject::connect(&dialog, &QFileDialog::filterSelected, &dialog, [&dialog](const QString& filter) {
        dialog.setDefaultSuffix(filter.section('.', -1).remove(')'));
    });
    const auto file = ask_file(dialog, folder);
    if (!file) return std::nullopt;
    const bool is_quiz = dialog.selectedNameFilter().startsWith("Quiz");
    return FileToSave{*file, is_quiz ? review::PageKind::quiz : review::PageKind::lesson};
}

}  // namespace ivory::window
