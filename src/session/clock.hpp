#pragma once

#include <array>
#include <optional>
#include <string>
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

/// `4:57` or `1:30:00`, and with `tenths` `0:09.4`. It is rounded up, so it reads zero only when the flag has
/// fallen.
std::string clock_text(Milliseconds left, bool tenths = false);

/// A chess clock. The caller passes in the time, so that tests can set it.
class Clock {
public:
    explicit Clock(TimeControl control) : control_(control), left_{control.initial, control.initial} {}

    TimeControl control() const { return control_; }
    std::optional<Colour> running() const { return running_; }
    /// Never below zero.
    Milliseconds left(Colour colour, TimePoint now) const;

    /// Only while it is stopped.
    void set(Colour colour, Milliseconds left) { left_[index(colour)] = left; }
    /// Runs that side's time from `now` on, or neither's.
    void run(std::optional<Colour> colour, TimePoint now);
    /// Stops the clock and gives `mover` the increment. Returns that side's time.
    Milliseconds press(Colour mover, TimePoint now);

private:
    TimeControl control_;
    std::array<Milliseconds, 2> left_;
    std::optional<Colour> running_;
    TimePoint since_;
};

}  // namespace ivory::session
