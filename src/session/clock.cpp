#include "session/clock.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>

#include "notation/numbers.hpp"
#include "notation/words.hpp"
#include "platform/error.hpp"

namespace ivory::session {
namespace {

std::optional<Milliseconds> parse_duration(std::string_view text, Milliseconds unit) {
    constexpr double most_units = 1000;
    const std::optional<double> units = notation::parse_decimal(notation::trimmed(text));
    if (!units || *units < 0 || *units > most_units) return std::nullopt;
    return std::chrono::round<Milliseconds>(*units * unit);
}

}  // namespace

TimeControl parse_time_control(std::string_view text) {
    const std::size_t plus = text.find('+');
    const auto initial = parse_duration(text.substr(0, plus), std::chrono::minutes{1});
    const auto increment =
        parse_duration(plus == std::string_view::npos ? "0" : text.substr(plus + 1), std::chrono::seconds{1});
    if (!initial || !increment) {
        throw Error(fmt::format(
            "{} is not a time control: give minutes and seconds a move, each up to 1000, as in 5+3",
            notation::excerpt(text)));
    }
    if (*initial == Milliseconds{0}) throw Error("a clock needs some time to start with");
    return {*initial, *increment};
}

Milliseconds Clock::left(Colour colour, TimePoint now) const {
    if (running_ != colour) return left_[index(colour)];
    return std::max(left_[index(colour)] - std::chrono::floor<Milliseconds>(now - since_), Milliseconds{0});
}

std::optional<TimePoint> Clock::deadline() const {
    if (!running_) return std::nullopt;
    return since_ + left_[index(*running_)];
}

void Clock::run(std::optional<Colour> colour, TimePoint now) {
    if (colour == running_) return;
    if (running_) left_[index(*running_)] = left(*running_, now);
    running_ = colour;
    since_ = now;
}

void Clock::press(Colour mover, TimePoint now) {
    run(std::nullopt, now);
    left_[index(mover)] += control_.increment;
}

}  // namespace ivory::session
