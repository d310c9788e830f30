#include "window/dialogs/study_dialogs.hpp"

#include <QCheckBox>
#include <QFileDialog>
#include <QLineEdit>
#include <string>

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

}  // namespace ivory::window
