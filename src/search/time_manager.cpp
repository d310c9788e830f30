#include "search/time_manager.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "search/tunable.hpp"

namespace ivory::search {
namespace {

IVORY_TUNABLE(planned_moves, 22, 12, 50);
IVORY_TUNABLE(fewest_planned_moves, 13, 8, 24);
IVORY_TUNABLE(low_clock_milliseconds, 8000, 2000, 16000);
IVORY_TUNABLE(increment_percent, 75, 40, 100);
IVORY_TUNABLE(soft_percent, 78, 40, 120);
IVORY_TUNABLE(hard_percent, 650, 200, 800);
IVORY_TUNABLE(max_percent_of_clock, 70, 30, 90);
IVORY_TUNABLE(pondering_percent, 125, 100, 160);

TimePoint now() { return std::chrono::steady_clock::now(); }

/// Most games are decided before the ending, so time that is saved for it is mostly wasted. The plan shrinks
/// as men are traded, but only as far as the increment could carry a long ending.
double deciding_moves(const Limits& limits, TimeBudget::Duration clock, int men) {
    const double carried =
        std::clamp(100 * limits.increment / std::max(clock, TimeBudget::Duration{1}), 0.0, 1.0);
    return std::lerp(planned_moves, std::max(men - 4, fewest_planned_moves), carried);
}

/// In sudden death a fixed share of the clock would run it down to nothing. So the less time is left, the
/// more moves are planned for, unless the increment pays for what each move loses.
double moves_to_plan_for(const Limits& limits, TimeBudget::Duration clock, int men) {
    using Duration = TimeBudget::Duration;
    const Duration loss_per_move = std::max(limits.move_overhead, Milliseconds{10});
    const double unpaid = std::clamp(1 - limits.increment / loss_per_move, 0.0, 1.0);
    const double moves = deciding_moves(limits, clock, men) *
                         (1 + unpaid * (Duration{low_clock_milliseconds} / std::max(clock, Duration{1})));
    return limits.moves_to_go ? std::clamp<double>(*limits.moves_to_go, 1, moves) : moves;
}

IVORY_TUNABLE(scattered_percent, 205, 160, 280);
IVORY_TUNABLE(best_move_share_percent, 145, 80, 155);
IVORY_TUNABLE(doubling_value_drop, 120, 50, 300);
IVORY_TUNABLE(rising_value_percent, 85, 60, 100);
IVORY_TUNABLE(falling_value_percent, 150, 110, 200);

/// Less time goes to a best move that took most of the nodes, has long been best, and is not losing value.
double time_scale(const Progress& progress) {
    constexpr std::array by_stability{2.0, 1.4, 1.13, 1.0, 0.9, 0.82, 0.75};
    const double by_share = (scattered_percent - best_move_share_percent * progress.best_move_share) / 100;
    const double by_value = std::clamp(1 + progress.value_drop / static_cast<double>(doubling_value_drop),
                                       rising_value_percent / 100.0, falling_value_percent / 100.0);
    return by_stability[std::min<std::size_t>(progress.stable_iterations, by_stability.size() - 1)] *
           by_share * by_value;
}

}  // namespace

TimeBudget time_budget(const Limits& limits, int men) {
    using Duration = TimeBudget::Duration;
    TimeBudget budget;
    if (limits.time_left) {
        // The increment comes only after the move, so it raises the share but never the ceiling.
        const Duration clock = std::max<Duration>(*limits.time_left - limits.move_overhead, Duration{0});
        const double moves = moves_to_plan_for(limits, clock, men);
        const Duration income = std::max(Duration{limits.increment}, Duration{0}) * increment_percent / 100;
        // Every move to come will lose the overhead too, and some time even if that is set to nothing.
        const Duration loss = std::max(limits.move_overhead, Milliseconds{2});
        const Duration share = std::max(clock / moves + income - loss, clock / (4 * moves));
        budget.hard = std::min(share * hard_percent / 100, clock * max_percent_of_clock / 100);
        // Each reply that is guessed will give some of the time back.
        const Duration usual = limits.ponders ? share * pondering_percent / 100 : share;
        budget.soft = std::min(usual * soft_percent / 100, *budget.hard);
    }
    if (limits.move_time) {
        // An overhead meant for a clock can be all of a short movetime, so it takes at most half.
        const Duration move_time = std::max(*limits.move_time, Milliseconds{0});
        const Duration deadline = std::max(move_time - limits.move_overhead, move_time / 2);
        budget.hard = std::min(budget.hard.value_or(deadline), deadline);
    }
    return budget;
}

TimeManager::TimeManager(const Limits& limits, int men, const Signals& signals)
    : signals_(signals),
      budget_(time_budget(limits, men)),
      start_(limits.start),
      clock_start_(limits.start),
      is_pondering_(signals.pondering) {}

Milliseconds TimeManager::elapsed() const { return std::chrono::duration_cast<Milliseconds>(now() - start_); }

void TimeManager::notice_ponderhit() {
    if (!is_pondering_ || signals_.pondering) return;
    is_pondering_ = false;
    clock_start_ = now();
}

void TimeManager::update(const Progress& progress) {
    // Time spent pondering counts here, since it was spent on this move.
    passed_soft_limit_ =
        budget_.soft && (progress.is_forced || now() - start_ >= *budget_.soft * time_scale(progress));
}

bool TimeManager::is_out_of_time() const {
    return budget_.hard && !is_pondering_ && (passed_soft_limit_ || now() - clock_start_ >= *budget_.hard);
}

}  // namespace ivory::search
