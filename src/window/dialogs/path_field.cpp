#include "window/dialogs/path_field.hpp"

#include <QDir>
#include <QLineEdit>
#include <QPushButton>

#include "window/style/theme.hpp"

namespace ivory::window {

QLineEdit* add_path(Form& form, const char* label, const std::string& path, const char* hint,
                    const Browse& browse) {
    auto* field = make<QLineEdit>(to_qstring(path));
    field->setPlaceholderText(hint);
    field->setMinimumWidth(field->fontMetrics().averageCharWidth() * 44);
    auto* button = make<QPushButton>("Browse…");
    button->setAutoDefault(false);
    QObject::connect(button, &QPushButton::clicked, field, [field, browse] {
        if (const QString chosen = browse(field->window(), field->text()); !chosen.isEmpty())
            field->setText(chosen);
    });
    form.add_row(label, {field, button});
    return field;
}

QStringList absolute_paths(const QStringList& typed) {
    QStringList paths;
    for (QString path : typed) {
        path = path.trimmed();
        if (path.startsWith("~/")) path.replace(0, 1, QDir::homePath());
        if (!path.isEmpty()) paths << QDir{path}.absolutePath();
    }
    return paths;
}

}  // namespace ivory::window
