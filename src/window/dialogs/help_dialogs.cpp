#include "window/dialogs/help_dialogs.hpp"

#include <QBoxLayout>
#include <QDialog>
#include <QDialogButtonBox>
#include <QMenu>
#include <QMenuBar>
#include <QMessageBox>
#include <QScreen>
#include <QTextBrowser>

#include "window/style/theme.hpp"

namespace ivory::window {
namespace {

QString without_mnemonic(QString text) { return text.remove('&').remove(u'…').toHtmlEscaped(); }

QString key_row(const QString& keys, const QString& effect) {
    return "<tr><td width='170'>" + keys + "</td><td>" + effect + "</td></tr>";
}

QString key_rows(const QMenu& menu) {
    QString rows;
    for (const QAction* action : menu.actions()) {
        if (action->menu() != nullptr) rows += key_rows(*action->menu());
        QStringList keys;
        for (const QKeySequence& key : action->shortcuts()) keys << key.toString(QKeySequence::NativeText);
        if (!keys.isEmpty())
            rows += key_row(keys.join(" or ").toHtmlEscaped(), without_mnemonic(action->text()));
    }
    return rows;
}

}  // namespace

void show_keys_dialog(QWidget& parent, const QMenuBar& menus) {
    QString page = "<h3>Mouse</h3><table>" + key_row("Drag, or two clicks", "Move a piece") +
                   key_row("Wheel over the board", "Step through the game") +
                   key_row("Double click on a move", "Comment on it") +
                   key_row("Right click on a move", "Mark, promote or delete it") + "</table>";
    for (const QAction* menu : menus.actions())
        page +=
            "<h3>" + without_mnemonic(menu->text()) + "</h3><table>" + key_rows(*menu->menu()) + "</table>";

    QDialog dialog{&parent};
    dialog.setWindowTitle("Keys and mouse – Ivory");
    dialog.resize(QSize{500, 640}.boundedTo(dialog.screen()->availableSize() * 0.9));
    auto* text = make<QTextBrowser>();
    text->document()->setDocumentMargin(12);
    text->setHtml(page);
    auto* buttons = make<QDialogButtonBox>(QDialogButtonBox::Close);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    auto* column = make<QVBoxLayout>(&dialog);
    column->addWidget(text);
    column->addWidget(buttons);
    dialog.exec();
}

void show_about_dialog(QWidget& parent, const std::filesystem::path& data_folder) {
    QString text =
        "Ivory is a chess engine to play against and learn from. It is free software, under the GNU General "
        "Public License, version 3.";
    if (!data_folder.empty()) text += "\n\nYour games are kept in " + to_qstring(data_folder.string()) + '.';
    QMessageBox box{QMessageBox::NoIcon, "About Ivory", text, QMessageBox::Ok, &parent};
    box.setTextFormat(Qt::PlainText);
    box.exec();
}

}  // namespace ivory::window
