#pragma once

#include <QString>
#include <optional>

class QWidget;

namespace ivory::window {

/// Edits the comment on `move`, and returns nothing if it is cancelled.
std::optional<QString> ask_comment(QWidget& parent, const QString& move, const QString& comment);

}  // namespace ivory::window
