#pragma once

#include <cstdint>
#include <optional>

#include "session/clock.hpp"
#include "session/seat.hpp"

class QWidget;

namespace ivory::window {

struct GameChoice {
    enum class Start : std::uint8_t { usual, chess960, on_board };

    session::Seats seats;
    std::optional<session::TimeControl> clock;
    Start start = Start::usual;
    std::optional<int> chess960_number;  ///< Absent for one at random.
};

// Each opens on the values given, and gives nothing if it is cancelled.
std::optional<GameChoice> ask_new_game(QWidget& parent, const GameChoice& choice);
std::optional<session::Seats> ask_players(QWidget& parent, const session::Seats& seats);

}  // namespace ivory::window
