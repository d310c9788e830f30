#pragma once

#include <QIcon>
#include <QString>
#include <cstdint>
#include <string_view>
#include <utility>

class QApplication;
class QLabel;

namespace ivory::window {

/// One dark look on every desktop.
void apply_theme(QApplication& application);

enum class Icon : std::uint8_t { first, previous, next, last, flip, chart, lines, erase, pointer };

QIcon icon_of(Icon icon);

/// The colour of a move with a mark such as `?!`.
QRgb colour_of_mark(std::string_view mark, QRgb unmarked);

/// A label that wraps, and never takes its text for HTML.
QLabel* plain_label(QWidget& parent, const char* style_name = "");

inline QString to_qstring(std::string_view utf8) {
    return QString::fromUtf8(utf8.data(), static_cast<qsizetype>(utf8.size()));
}

/// An Error's message, with a capital and a full stop.
QString to_sentence(std::string_view message);

/// Makes an object that Qt owns: by the parent among its arguments, or by what it is added to next.
template <typename Object, typename... Arguments>
Object* make(Arguments&&... arguments) {
    return new Object(std::forward<Arguments>(arguments)...);
}

}  // namespace ivory::window
