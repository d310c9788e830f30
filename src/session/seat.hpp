#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "chess/piece.hpp"
#include "player/strength.hpp"

namespace ivory::session {

/// Who plays one side.
struct Seat {
    std::optional<player::Strength> computer;  ///< Absent for a human.

    bool is_human() const { return !computer; }
    bool operator==(const Seat&) const = default;
};

struct Seats {
    Seat white;
    Seat black;

    static Seats against(const Seat& opponent, Colour human) {
        return human == Colour::white ? Seats{{}, opponent} : Seats{opponent, {}};
    }

    const Seat& operator[](Colour colour) const { return colour == Colour::white ? white : black; }
    bool has_human() const { return white.is_human() || black.is_human(); }
    /// The human's colour in a game against a computer.
    std::optional<Colour> only_human() const {
        if (white.is_human() == black.is_human()) return std::nullopt;
        return white.is_human() ? Colour::white : Colour::black;
    }
    bool operator==(const Seats&) const = default;
};

/// `human`, `computer`, `computer3`, `computer[3]` or `elo1500`, in any letter case. Throws Error.
Seat parse_seat(std::string_view word);

/// `human`, `computer3` or `elo1500`.
std::string name_of(const Seat& seat);

}  // namespace ivory::session
