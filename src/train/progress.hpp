#pragma once

#include <chrono>
#include <cstdint>
#include <string>

namespace ivory::train {

/// Such as "0:00:09 left".
std::string describe_time_left(double seconds);

/// Words how far a long job has come. Its rate counts only the positions since it was made.
class Progress {
public:
    Progress(std::uint64_t done, std::uint64_t total) : first_(done), total_(total) {}

    /// Such as "1200 of 4800 positions (25%), 400 a second, 0:00:09 left".
    std::string describe(std::uint64_t done) const { return describe(done, Clock::now() - start_); }
    std::string describe(std::uint64_t done, std::chrono::duration<double> elapsed) const;

private:
    using Clock = std::chrono::steady_clock;

    std::uint64_t first_;
    std::uint64_t total_;
    Clock::time_point start_ = Clock::now();
};

}  // namespace ivory::train
