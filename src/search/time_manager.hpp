#pragma once

#include <optional>

#include "search/limits.hpp"

namespace ivory::search {

/// How long a move may take.
struct TimeBudget {
    using Duration = std::chrono::duration<double, std::milli>;

    std::optional<Duration> soft;  ///< For an ordinary move, no iteration begins after this.
    std::optional<Duration> hard;  ///< The search ends here, wherever it is.
};

/// `men` counts those on the board, kings too.
TimeBudget time_budget(const Limits& limits, int men);

/// How settled the search is after an iteration.
struct Progress {
    double best_move_share = 0;  ///< Of all nodes.
    int stable_iterations = 0;   ///< How many in a row had this best move.
    int value_drop = 0;          ///< Below its recent average.
    bool is_forced = false;      ///< There is one move, or a sure mate.
};

/// Time management for one search.
class TimeManager {
public:
    TimeManager(const Limits& limits, int men, const Signals& signals);

    Milliseconds elapsed() const;
    /// Starts the clock if pondering has just ended.
    void notice_ponderhit();
    /// Scales the soft limit after an iteration, and notes whether it has passed.
    void update(const Progress& progress);
    /// Whether either limit has passed. Neither applies while pondering.
    bool is_out_of_time() const;

private:
    const Signals& signals_;
    TimeBudget budget_;
    TimePoint start_;
    TimePoint clock_start_;
    bool is_pondering_;
    bool passed_soft_limit_ = false;
};

}  // namespace ivory::search
