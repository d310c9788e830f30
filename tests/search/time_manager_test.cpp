#include "search/time_manager.hpp"

#include <doctest/doctest.h>

namespace ivory::search {
namespace {

// Time is spent most freely with few men, so that is where a limit would be broken.
constexpr int bare_ending = 3;

TEST_CASE("no move may take the whole clock, or an increment that is still to come") {
    for (const int clock : {-50, 0, 1, 10, 11, 200, 60'000}) {
        for (const int moves_to_go : {0, 1, 2, 40}) {
            Limits limits;
            limits.time_left = Milliseconds{clock};
            limits.increment = Milliseconds{100'000};
            limits.moves_to_go = moves_to_go;
            limits.move_overhead = Milliseconds{10};
            const TimeBudget budget = time_budget(limits, bare_ending);
            const double hard = budget.hard.value_or(std::chrono::hours{1}).count();
            CHECK(hard >= 0);
            CHECK(hard <= 0.9 * std::max(clock - 10, 0));
            CHECK(budget.soft <= budget.hard);
        }
    }
}

TEST_CASE("movetime is a deadline less the overhead, and the nearer of two limits holds") {
    Limits limits;
    CHECK_FALSE(time_budget(limits, bare_ending).hard);
    limits.move_time = Milliseconds{500};
    limits.move_overhead = Milliseconds{30};
    CHECK(time_budget(limits, bare_ending).hard == Milliseconds{470});
    CHECK_FALSE(time_budget(limits, bare_ending).soft);
    limits.time_left = Milliseconds{100};
    CHECK(time_budget(limits, bare_ending).hard < Milliseconds{70});
}

TEST_CASE("the overhead takes at most half of movetime") {
    Limits limits;
    limits.move_overhead = Milliseconds{100};
    for (const int move_time : {0, 10, 100, 200}) {
        limits.move_time = Milliseconds{move_time};
        CHECK(time_budget(limits, bare_ending).hard == Milliseconds{move_time / 2});
    }
}

TEST_CASE("trades free more of the clock only where an increment can carry the ending") {
    Limits limits;
    limits.time_left = Milliseconds{60'000};
    CHECK(time_budget(limits, 16).soft == time_budget(limits, 32).soft);
    limits.increment = Milliseconds{600};
    CHECK(time_budget(limits, 16).soft > time_budget(limits, 32).soft);
}

TEST_CASE("an engine that ponders plans a quarter more time, within the same deadline") {
    Limits limits;
    limits.time_left = Milliseconds{60'000};
    const TimeBudget usual = time_budget(limits, bare_ending);
    limits.ponders = true;
    const TimeBudget pondering = time_budget(limits, bare_ending);
    CHECK(pondering.soft.value() / usual.soft.value() == doctest::Approx(1.25));
    CHECK(pondering.hard == usual.hard);
}

TEST_CASE("the clock starts when pondering ends") {
    Limits limits;
    limits.start -= std::chrono::hours{2};
    limits.move_time = std::chrono::hours{1};
    CHECK(TimeManager{limits, bare_ending, Signals{}}.is_out_of_time());

    Signals signals;
    signals.pondering = true;
    TimeManager clock{limits, bare_ending, signals};
    CHECK_FALSE(clock.is_out_of_time());
    signals.pondering = false;
    clock.notice_ponderhit();
    CHECK_FALSE(clock.is_out_of_time());
}

TEST_CASE("after a long ponder the move comes at once") {
    Limits limits;
    limits.start -= std::chrono::hours{2};
    limits.time_left = std::chrono::hours{1};
    Signals signals;
    signals.pondering = true;
    TimeManager clock{limits, bare_ending, signals};
    clock.update({});
    CHECK_FALSE(clock.is_out_of_time());
    signals.pondering = false;
    clock.notice_ponderhit();
    CHECK(clock.is_out_of_time());
}

TEST_CASE("a minute lasts 100 moves when each loses a tenth of a second") {
    Limits limits;
    limits.move_overhead = Milliseconds{100};
    TimeBudget::Duration clock{60'000};
    for (int move = 0; move < 100; ++move) {
        limits.time_left = std::chrono::duration_cast<Milliseconds>(clock);
        clock -= time_budget(limits, bare_ending).soft.value_or(clock) + limits.move_overhead;
    }
    CHECK(clock.count() > 0);
}

TEST_CASE("3 seconds last 350 moves that each overrun and lose a millisecond") {
    for (const int overhead : {0, 10, 100}) {
        for (const std::optional<int> moves_to_go : {std::optional<int>{}, std::optional{350}}) {
            Limits limits;
            limits.move_overhead = Milliseconds{overhead};
            TimeBudget::Duration clock{3000};
            for (int move = 0; move < 350; ++move) {
                limits.time_left = std::chrono::duration_cast<Milliseconds>(clock);
                if (moves_to_go) limits.moves_to_go = *moves_to_go - move;
                clock -= 1.3 * time_budget(limits, bare_ending).soft.value_or(clock) + Milliseconds{1};
            }
            CAPTURE(overhead);
            CHECK(clock.count() > 0);
        }
    }
}

}  // namespace
}  // namespace ivory::search
