#include "window/dialogs/game_dialog.hpp"

#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QGridLayout>
#include <QLabel>
#include <QPushButton>
#include <QSpinBox>
#include <functional>
#include <initializer_list>

#include "chess/setup.hpp"
#include "window/style/theme.hpp"

namespace ivory::window {
namespace {

using player::Strength;

/// Rows of a label, a list of choices, and fields that only one of the choices needs.
class Form {
public:
    Form(QWidget& parent, const char* title) : dialog_(&parent), grid_(make<QGridLayout>(&dialog_)) {
        dialog_.setWindowTitle(QString{title} + " – Ivory");
        grid_->setContentsMargins(18, 18, 18, 16);
        grid_->setSpacing(10);
        grid_->setSizeConstraint(QLayout::SetFixedSize);
    }

    QComboBox* add_row(const char* label, const QStringList& choices, int chosen,
                       std::initializer_list<QWidget*> fields, int choice_with_fields) {
        auto* list = make<QComboBox>();
        list->addItems(choices);
        list->setCurrentIndex(chosen);
        auto* caption = make<QLabel>(label);
        caption->setBuddy(list);
        grid_->addWidget(caption, rows_, 0);
        grid_->addWidget(list, rows_, 1);
        int column = 2;
        for (QWidget* field : fields) {
            grid_->addWidget(field, rows_, column++, 1, fields.size() == 1 ? 2 : 1);
            const auto follow = [=](int choice) { field->setEnabled(choice == choice_with_fields); };
            QObject::connect(list, &QComboBox::currentIndexChanged, field, follow);
            follow(chosen);
        }
        ++rows_;
        return list;
    }

    bool exec(const char* verb) {
        auto* buttons = make<QDialogButtonBox>(QDialogButtonBox::Cancel);
        buttons->addButton(verb, QDialogButtonBox::AcceptRole)->setDefault(true);
        QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog_, &QDialog::accept);
        QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog_, &QDialog::reject);
        grid_->setRowMinimumHeight(rows_, 4);
        grid_->addWidget(buttons, rows_ + 1, 0, 1, -1);
        return dialog_.exec() == QDialog::Accepted;
    }

private:
    QDialog dialog_;
    QGridLayout* grid_;
    int rows_ = 0;
};

QSpinBox* number_field(const char* prefix, int least, int most, int value) {
    auto* field = make<QSpinBox>();
    field->setPrefix(prefix);
    field->setRange(least, most);
    field->setValue(value);
    return field;
}

// Each of these adds rows to a form, and returns a function that reads their values.

std::function<session::Seat()> add_seat(Form& form, const char* label, const session::Seat& seat) {
    constexpr int rated = Strength::full_level + 1;
    constexpr int club_elo = 1500;
    const Strength strength = seat.computer.value_or(Strength{});
    QSpinBox* elo =
        number_field("Elo ", Strength::lowest_elo, Strength::highest_elo, strength.elo.value_or(club_elo));
    elo->setSingleStep(100);
    const QComboBox* list =
        form.add_row(label,
                     {"Human", "Level 1: any move", "Level 2: captures and checks", "Level 3: avoids capture",
                      "Level 4: looks ahead", "Level 5: full strength", "Rated computer"},
                     seat.is_human() ? 0
                     : strength.elo  ? rated
                                     : strength.level,
                     {elo}, rated);
    return [list, elo]() -> session::Seat {
        const int choice = list->currentIndex();
        if (choice == 0) return {};
        return {choice == rated ? Strength::of_elo(elo->value()) : Strength::of_level(choice)};
    };
}

std::function<session::Seats()> add_seats(Form& form, const session::Seats& seats) {
    const auto white = add_seat(form, "&White", seats.white);
    const auto black = add_seat(form, "&Black", seats.black);
    return [white, black] { return session::Seats{white(), black()}; };
}

std::function<std::optional<session::TimeControl>()> add_clock(Form& form,
                                                               std::optional<session::TimeControl> clock) {
    using namespace std::chrono_literals;
    constexpr int longest = 1000;
    const session::TimeControl shown = clock.value_or(session::TimeControl{5min, 3s});
    auto* minutes = make<QDoubleSpinBox>();
    minutes->setDecimals(1);
    minutes->setRange(0.1, longest);
    minutes->setValue(static_cast<double>(shown.initial / 1.0min));
    minutes->setSuffix(" min");
    QSpinBox* seconds = number_field("+ ", 0, longest, static_cast<int>(shown.increment / 1s));
    seconds->setSuffix(" s");
    const QComboBox* list =
        form.add_row("&Clock", {"No clock", "Time and increment"}, clock ? 1 : 0, {minutes, seconds}, 1);
    return [list, minutes, seconds]() -> std::optional<session::TimeControl> {
        if (list->currentIndex() == 0) return std::nullopt;
        return session::TimeControl{std::chrono::round<session::Milliseconds>(minutes->value() * 1min),
                                    seconds->value() * 1s};
    };
}

}  // namespace

std::optional<GameChoice> ask_new_game(QWidget& parent, const GameChoice& choice) {
    constexpr int at_random = -1;
    Form form{parent, "New game"};
    const auto seats = add_seats(form, choice.seats);
    const auto clock = add_clock(form, choice.clock);
    QSpinBox* number = number_field("Number ", at_random, Setup::chess960_count - 1,
                                    choice.chess960_number.value_or(at_random));
    number->setSpecialValueText("At random");
    const QComboBox* start =
        form.add_row("&From", {"The usual start", "Chess960", "The position on the board"},
                     static_cast<int>(choice.start), {number}, static_cast<int>(GameChoice::Start::chess960));
    if (!form.exec("Play")) return std::nullopt;
    return GameChoice{seats(), clock(), static_cast<GameChoice::Start>(start->currentIndex()),
                      number->value() == at_random ? std::nullopt : std::optional{number->value()}};
}

std::optional<session::Seats> ask_players(QWidget& parent, const session::Seats& seats) {
    Form form{parent, "Players"};
    const auto chosen = add_seats(form, seats);
    return form.exec("Change") ? std::optional{chosen()} : std::nullopt;
}

}  // namespace ivory::window
