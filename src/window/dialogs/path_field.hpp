#pragma once

#include <QStringList>
#include <functional>
#include <string>

#include "window/dialogs/form.hpp"

class QLineEdit;

namespace ivory::window {

using Browse = std::function<QString(QWidget* parent, const QString& from)>;

/// A row with a field for a path, and a button that browses for one.
QLineEdit* add_path(Form& form, const char* label, const std::string& path, const char* hint,
                    const Browse& browse);

/// The paths in the field, made absolute, since the next run may start in another folder.
QStringList absolute_paths(const QStringList& typed);

}  // namespace ivory::window
