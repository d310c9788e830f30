#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "chess/piece.hpp"
#include "search/limits.hpp"

namespace ivory::session {

using search::Milliseconds;
using search::TimePoint;

struct TimeControl {
    Milliseconds initial{0};
    Milliseconds increment{0};

    bool operator==(const TimeControl&) const = default;
};

/// `5+3`, `0.5+0.1` or `10`: minutes (up to 1,000), then seconds a move (up to 1,000). Throws Error.
TimeControl parse_time_control(std::string_view text);

/// A chess clock. The caller passes in the time, so that tests can set it.
class Clock {
public:
    explicit Clock(TimeControl control) : control_(control), left_{control.initial, control.initial} {}

    TimeControl control() const { return control_; }
    std::optional<Colour> running() const { return running_; }
    /// Never below zero.
    Milliseconds left(Colour colour, TimePoint now) const;
    /// When the running side's flag falls.
    std::optional<TimePoint> deadline() const;

    /// Runs that side's time from `now` on, or neither's.
    void run(std::optional<Colour> colour, TimePoint now);
    /// Stops the clock and gives `mover` the increment.
    void press(Colour mover, TimePoint now);

private:
    TimeControl control_;
    std::array<Milliseconds, 2> left_;
    std::optional<Colour> running_;
    TimePoint since_;
};

}  // namespace ivory::session
