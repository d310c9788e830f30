#include "window/dialogs/form.hpp"

#include <QDialogButtonBox>
#include <QGridLayout>
#include <QLabel>
#include <QMessageBox>
#include <QPushButton>

#include "window/style/theme.hpp"

namespace ivory::window {

Form::Form(QWidget& parent, const QString& title) : dialog_(&parent), grid_(make<QGridLayout>(&dialog_)) {
    dialog_.setWindowTitle(title + " – Ivory");
    grid_->setContentsMargins(18, 18, 18, 16);
    grid_->setSpacing(10);
    grid_->setSizeConstraint(QLayout::SetFixedSize);
}

void Form::add_row(const char* label, std::initializer_list<QWidget*> fields) {
    auto* caption = make<QLabel>(label);
    caption->setBuddy(*fields.begin());
    grid_->addWidget(caption, rows_, 0);
    int column = 1;
    for (QWidget* field : fields) grid_->addWidget(field, rows_, column++);
    ++rows_;
}

QComboBox* Form::add_choice(const char* label, const QStringList& choices, int chosen,
                            std::initializer_list<QWidget*> fields, int choice_with_fields) {
    auto* list = make<QComboBox>();
    list->addItems(choices);
    list->setCurrentIndex(chosen);
    add_row(label, {list});
    int column = 2;
    for (QWidget* field : fields) {
        grid_->addWidget(field, rows_ - 1, column++, 1, fields.size() == 1 ? 2 : 1);
        const auto follow = [=](int choice) { field->setEnabled(choice == choice_with_fields); };
        QObject::connect(list, &QComboBox::currentIndexChanged, field, follow);
        follow(chosen);
    }
    return list;
}

bool Form::exec(const char* verb) {
    auto* buttons = make<QDialogButtonBox>(QDialogButtonBox::Cancel);
    buttons->addButton(verb, QDialogButtonBox::AcceptRole)->setDefault(true);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog_, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog_, &QDialog::reject);
    grid_->setRowMinimumHeight(rows_, 4);
    grid_->addWidget(buttons, rows_ + 1, 0, 1, -1);
    return dialog_.exec() == QDialog::Accepted;
}

bool confirm(QWidget& parent, const QString& verb, const QString& question) {
    QMessageBox box{QMessageBox::NoIcon, verb + " – Ivory", question, QMessageBox::Cancel, &parent};
    box.setTextFormat(Qt::PlainText);
    const QAbstractButton* accept = box.addButton('&' + verb, QMessageBox::AcceptRole);
    box.setDefaultButton(QMessageBox::Cancel);
    box.exec();
    return box.clickedButton() == accept;
}

void show_error(QWidget& parent, const QString& heading, std::string_view reason) {
    QMessageBox box{QMessageBox::Warning, heading + " – Ivory", heading + ".\n\n" + to_qstring(reason),
                    QMessageBox::Ok, &parent};
    box.setTextFormat(Qt::PlainText);
    box.exec();
}

QSpinBox* number_field(const char* prefix, int least, int most, int value) {
    auto* field = make<QSpinBox>();
    field->setPrefix(prefix);
    field->setRange(least, most);
    field->setValue(value);
    return field;
}

}  // namespace ivory::window
