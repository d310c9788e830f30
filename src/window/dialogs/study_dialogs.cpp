#include "window/dialogs/study_dialogs.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <QBoxLayout>
#include <QCheckBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFontDatabase>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QScreen>
#include <string>

#include "notation/words.hpp"
#include "platform/error.hpp"
#include "window/dialogs/form.hpp"
#include "window/dialogs/path_field.hpp"
#include "window/style/theme.hpp"

namespace ivory::window {
namespace {

Browse browse_for(const char* filter) {
    return [filter](QWidget* over, const QString& from) {
        return QFileDialog::getOpenFileName(over, "Choose a file – Ivory", from, filter);
    };
}

std::filesystem::path file_in(const QLineEdit& field) {
    const QStringList paths = absolute_paths({field.text()});
    if (paths.empty()) throw Error{"no file was named"};
    return QFileInfo{paths.front()}.filesystemFilePath();
}

/// Adds a row for the words to a form that has a row for the file, and shows it.
std::optional<session::FileAndWords> ask_file_and_words(Form& form, const QLineEdit& file, const char* label,
                                                        const char* placeholder,
                                                        const std::vector<std::string>& offered,
                                                        const char* verb) {
    auto* words = make<QLineEdit>(to_qstring(fmt::format("{}", fmt::join(offered, " "))));
    words->setPlaceholderText(placeholder);
    form.add_row(label, {words});
    if (!form.exec(verb)) return std::nullopt;
    return session::FileAndWords{file_in(file), notation::split_quoted(words->text().toStdString())};
}

}  // namespace

std::optional<ExploreChoice> ask_games_to_explore(QWidget& parent, const formats::ChosenGames& offered) {
    Form form{parent, "Explore a collection"};
    const QLineEdit* file = add_path(form, "&File", offered.file.string(), "A PGN file",
                                     browse_for("Games (*.pgn);;All files (*)"));
    auto* player = make<QLineEdit>(to_qstring(offered.player));
    player->setPlaceholderText("The player's name");
    const QComboBox* games =
        form.add_choice("&Games", {"All", "In which the player has White", "In which the player has Black"},
                        offered.side ? 1 + index(*offered.side) : 0, {}, 0);
    form.add_row("&Player", {player});
    const auto follow = [player](int chosen) { player->setEnabled(chosen > 0); };
    QObject::connect(games, &QComboBox::currentIndexChanged, player, follow);
    follow(games->currentIndex());
    auto* as_book = make<QCheckBox>("The computer opens with these games");
    form.add_row("&Book", {as_book});
    if (!form.exec("Explore")) return std::nullopt;

    ExploreChoice choice{{file_in(*file)}, as_book->isChecked()};
    if (games->currentIndex() == 0) return choice;
    choice.games.side = both_colours.at(games->currentIndex() - 1);
    choice.games.player = player->text().trimmed().toStdString();
    if (choice.games.player.empty()) throw Error{"no player was named"};
    return choice;
}

std::optional<session::FileAndWords> ask_file_to_drill(QWidget& parent,
                                                       const session::FileAndWords& offered) {
    Form form{parent, "Drill a file"};
    const QLineEdit* file =
        add_path(form, "&File", offered.file.string(), "Games, a repertoire, or Lichess's puzzles",
                 browse_for("Games and puzzles (*.pgn *.csv);;All files (*)"));
    return ask_file_and_words(form, *file, "&Words", "A theme, player, colour or rating: fork 1600",
                              offered.words, "Drill");
}

std::optional<session::FileAndWords> ask_player_to_report(QWidget& parent) {
    Form form{parent, "Report on a player"};
    const QLineEdit* file =
        add_path(form, "&File", "", "A PGN file", browse_for("Games (*.pgn);;All files (*)"));
    return ask_file_and_words(form, *file, "&Player", "The name, unless it is yours", {}, "Report");
}

std::optional<review::ErrorKind> show_report_dialog(QWidget& parent, const review::CollectionReport& report) {
    QDialog dialog{&parent};
    dialog.setWindowTitle("What to work on – Ivory");
    auto* text = make<QPlainTextEdit>(to_qstring(fmt::format("{}", fmt::join(report.lines, "\n"))));
    text->setReadOnly(true);
    text->setLineWrapMode(QPlainTextEdit::NoWrap);
    text->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    const int width = text->fontMetrics().horizontalAdvance(QString{88, 'm'});
    dialog.resize(QSize{width, 720}.boundedTo(dialog.screen()->availableSize() * 0.9));

    auto* column = make<QVBoxLayout>(&dialog);
    column->addWidget(text);
    std::optional<review::ErrorKind> chosen;
    for (const review::ErrorKind& kind : report.to_work_on) {
        auto* button = make<QPushButton>("Drill: " + to_qstring(kind.label));
        QObject::connect(button, &QPushButton::clicked, &dialog, [&dialog, &chosen, kind] {
            chosen = kind;
            dialog.accept();
        });
        column->addWidget(button);
    }
    auto* buttons = make<QDialogButtonBox>(QDialogButtonBox::Close);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    column->addWidget(buttons);
    dialog.exec();
    return chosen;
}

}  // namespace ivory::window
