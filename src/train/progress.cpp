#include "train/progress.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace ivory::train {

std::string describe_time_left(double seconds) {
    const auto left = static_cast<std::uint64_t>(seconds);
    return fmt::format("{}:{:02}:{:02} left", left / 3600, left / 60 % 60, left % 60);
}

std::string Progress::describe(std::uint64_t done, std::chrono::duration<double> elapsed) const {
    const std::uint64_t counted = std::min(done, total_);
    std::string text = fmt::format("{} of {} positions ({}%)", done, total_, 100 * counted / total_);
    if (done == first_ || elapsed.count() <= 0) return text;
    const double rate = static_cast<double>(done - first_) / elapsed.count();
    return fmt::format("{}, {:.0f} a second, {}", text, rate,
                       describe_time_left(static_cast<double>(total_ - counted) / rate));
}

}  // namespace ivory::train
