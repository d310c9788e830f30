#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>

namespace ivory::search {

/// `number` times a `share` that is counted in 1024ths.
constexpr int scaled(int number, int share) { return number * share / 1024; }

/// History gravity: a bonus counts for less as the value nears the limit, so it never passes it.
constexpr int with_bonus(int value, int bonus, int limit) {
    const int bounded = std::clamp(bonus, -limit, limit);
    return value + bounded - value * std::abs(bounded) / limit;
}

/// Zero bytes stand for the value `blank`, so that a table is quick to clear.
template <int limit, int blank = 0>
class HistoryEntry {
public:
    int value() const { return blank + change_; }
    void update(int bonus) { change_ = static_cast<std::int16_t>(with_bonus(value(), bonus, limit) - blank); }
    void fade(int kept_share) { change_ = static_cast<std::int16_t>(scaled(change_, kept_share)); }

private:
    std::int16_t change_;
};

}  // namespace ivory::search
