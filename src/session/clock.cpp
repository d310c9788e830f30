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

std::string clock_text(Milliseconds left, bool tenths) {
    const auto units = (left.count() + (tenths ? 99 : 999)) / (tenths ? 100 : 1000);
    const auto seconds = tenths ? units / 10 : units;
    const std::string fraction = tenths ? fmt::format(".{}", units % 10) : "";
    if (seconds < 3600) return fmt::format("{}:{:02}{}", seconds / 60, seconds % 60, fraction);
    return fmt::format("{}:{:02}:{:02}{}", seconds / 3600, seconds / 60 % 60, seconds % 60, fraction);
}

Milliseconds Clock::left(Colour colour, TimePoint now) const {
    if (running_ != colour) return left_[index(colour)];
    return std::max(left_[index(colour)] - std::chrono::floor<Milliseconds>(now - since_), Milliseconds{0});
}

void Clock::run(std::optional<Colour> colour, TimePoint now) {
    if (colour == running_) return;
    if (running_) left_[index(*running_)] = left(*running_, now);
    running_ = colour;
    since_ = now;
}

Milliseconds Clock::press(Colour mover, TimePoint now) {
    run(std::nullopt, now);
    return left_[index(mover)] += control_.increment;
}

}  // namespace ivory::session
