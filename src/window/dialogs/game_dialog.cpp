#include "window/dialogs/game_dialog.hpp"

#include <functional>

#include "chess/setup.hpp"
#include "window/dialogs/form.hpp"
#include "window/style/theme.hpp"

namespace ivory::window {
namespace {

using player::Strength;

// Each of these adds rows to a form, and returns a function that reads their values.

std::function<session::Seat()> add_seat(Form& form, const char* label, const session::Seat& seat) {
    constexpr int rated = Strength::full_level + 1;
    constexpr int club_elo = 1500;
    const Strength strength = seat.computer.value_or(Strength{});
    QSpinBox* elo =
        number_field("Elo ", Strength::lowest_elo, Strength::highest_elo, strength.elo.value_or(club_elo));
    elo->setSingleStep(100);
    const QComboBox* list = form.add_choice(
        label,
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
        form.add_choice("&Clock", {"No clock", "Time and increment"}, clock ? 1 : 0, {minutes, seconds}, 1);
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
    const QComboBox* start = form.add_choice(
        "&From", {"The usual start", "Chess960", "The position on the board"}, static_cast<int>(choice.start),
        {number}, static_cast<int>(GameChoice::Start::chess960));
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
