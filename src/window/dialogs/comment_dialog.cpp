#include "window/dialogs/comment_dialog.hpp"

#include <QKeyEvent>
#include <QPlainTextEdit>

#include "window/dialogs/form.hpp"
#include "window/style/theme.hpp"

namespace ivory::window {
namespace {

/// A comment is one paragraph, so Return is left to the dialog.
class ParagraphEdit : public QPlainTextEdit {
protected:
    void keyPressEvent(QKeyEvent* event) override {
        if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
            event->ignore();
        else
            QPlainTextEdit::keyPressEvent(event);
    }
};

}  // namespace

std::optional<QString> ask_comment(QWidget& parent, const QString& move, const QString& comment) {
    Form form{parent, "Comment on " + move};
    auto* text = make<ParagraphEdit>();
    text->setPlainText(comment);
    text->moveCursor(QTextCursor::End);
    text->setTabChangesFocus(true);
    text->setFixedSize(text->fontMetrics().averageCharWidth() * 56, text->fontMetrics().height() * 7);
    form.add_row("&Comment", {text});
    return form.exec("OK") ? std::optional{text->toPlainText().simplified()} : std::nullopt;
}

}  // namespace ivory::window
