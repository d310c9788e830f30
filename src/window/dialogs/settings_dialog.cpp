#include "window/dialogs/settings_dialog.hpp"

#include <QDir>
#include <QFileDialog>
#include <QLineEdit>

#include "session/profile.hpp"
#include "window/dialogs/form.hpp"
#include "window/dialogs/path_field.hpp"
#include "window/preferences.hpp"
#include "window/style/theme.hpp"

namespace ivory::window {

std::optional<SettingsChoice> ask_settings(QWidget& parent, const SettingsChoice& choice) {
    using search::Searcher;
    constexpr int unrated = session::lowest_own_rating - 1;
    const session::EngineSettings& settings = choice.engine;
    Form form{parent, "Settings"};
    auto* name = make<QLineEdit>(to_qstring(choice.me.name));
    name->setPlaceholderText("As it is to stand in your games");
    QSpinBox* rating =
        number_field("", unrated, session::highest_own_rating, choice.me.rating.value_or(unrated));
    rating->setSpecialValueText("None");
    form.add_row("Your &name", {name});
    form.add_row("Your &rating", {rating});
    QSpinBox* threads = number_field("", 1, Searcher::max_threads, settings.threads);
    QSpinBox* hash =
        number_field("", 1, Searcher::max_hash_megabytes, static_cast<int>(settings.hash_megabytes));
    hash->setSuffix(" MB");
    QSpinBox* lines = number_field("", 1, Preferences::max_lines, settings.lines);
    form.add_row("&Threads", {threads});
    form.add_row("&Hash", {hash});
    form.add_row("&Lines", {lines});
    const QLineEdit* tablebases =
        add_path(form, "T&ablebases", settings.tablebases, "A folder of Syzygy files",
                 [](QWidget* over, const QString& from) {
                     return QFileDialog::getExistingDirectory(over, "Tablebases – Ivory", from);
                 });
    const QLineEdit* book =
        add_path(form, "&Book", settings.book.string(), "A Polyglot book, or games in PGN",
                 [](QWidget* over, const QString& from) {
                     return QFileDialog::getOpenFileName(over, "Opening book – Ivory", from,
                                                         "Books (*.bin *.pgn);;All files (*)");
                 });
    if (!form.exec("Apply")) return std::nullopt;
    const QChar separator = QDir::listSeparator();
    const session::Profile me{name->text().simplified().toStdString(),
                              rating->value() == unrated ? std::nullopt : std::optional{rating->value()}};
    return SettingsChoice{me,
                          {threads->value(), static_cast<std::uint64_t>(hash->value()), lines->value(),
                           absolute_paths(tablebases->text().split(separator)).join(separator).toStdString(),
                           absolute_paths({book->text()}).value(0).toStdString()}};
}

}  // namespace ivory::window
