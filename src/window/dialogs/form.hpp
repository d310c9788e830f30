#pragma once

#include <QComboBox>
#include <QDialog>
#include <QSpinBox>
#include <initializer_list>
#include <string_view>

class QGridLayout;

namespace ivory::window {

/// A dialog made of labelled rows, with a button to accept it and one to cancel.
class Form {
public:
    Form(QWidget& parent, const QString& title);

    void add_row(const char* label, std::initializer_list<QWidget*> fields);
    /// A list of choices, and fields that are enabled for only one of them.
    QComboBox* add_choice(const char* label, const QStringList& choices, int chosen,
                          std::initializer_list<QWidget*> fields, int choice_with_fields);
    /// Shows the dialog, and returns whether it was accepted.
    bool exec(const char* verb);

private:
    QDialog dialog_;
    QGridLayout* grid_;
    int rows_ = 0;
};

/// Asks a question whose buttons are `verb` and Cancel. Return cancels.
bool confirm(QWidget& parent, const QString& verb, const QString& question);
void show_error(QWidget& parent, const QString& heading, std::string_view reason);

QSpinBox* number_field(const char* prefix, int least, int most, int value);

}  // namespace ivory::window
