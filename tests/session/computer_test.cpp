#include <doctest/doctest.h>

#include <chrono>
#include <future>
#include <thread>

#include "chess/rules.hpp"
#include "session/cursor.hpp"
#include "session/play.hpp"
#include "session/test_session.hpp"

namespace ivory::session {
namespace {

using namespace std::chrono_literals;
using testing::TestSession;

TEST_CASE_FIXTURE(TestSession, "a computer moves when asked, through a wake and a poll") {
    std::promise<void> woken;
    const std::future<void> wake = woken.get_future();
    session.on_wake([&woken] { woken.set_value(); });
    start("computer2", "human");
    CHECK_FALSE(session.thinking());
    session.apply(request_move);
    REQUIRE(wake.wait_for(60s) == std::future_status::ready);
    session.on_wake({});
    CHECK(plies() == 0);
    session.poll();
    CHECK(heard<MovePlayed>().at(0).by_computer);
    CHECK(heard<StatusChanged>().size() == 2);
    CHECK(state.human_to_move());
}

TEST_CASE_FIXTURE(TestSession,
                  "with auto-reply the computer answers, and undo goes back to the human's turn") {
    session.apply(set_auto_reply, true);
    start("computer1", "human");
    session.wait();
    CHECK_FALSE(can_undo(state));
    play("g8f6");
    session.wait();
    const Position reached = state.main_line.position();
    CHECK(plies() == 3);
    session.apply(undo, 1);
    CHECK(plies() == 1);
    CHECK_FALSE(session.thinking());
    session.apply(redo, 1);
    CHECK(state.main_line.position() == reached);
}

TEST_CASE_FIXTURE(TestSession, "a thinking computer is interrupted at once, and its move never comes") {
    session.set_thinking_time(24h);
    session.apply(set_auto_reply, true);
    start("human", "computer");
    play("e2e4");
    CHECK_FALSE(session.wait(5ms));

    SUBCASE("by undo") { session.apply(undo, 1); }
    SUBCASE("by a new game") {
        session.abort();
        start();
    }
    SUBCASE("by a resignation") { session.apply(resign, Colour::white); }
    SUBCASE("by an interrupt") { session.interrupt(); }
    SUBCASE("by a change of players") { session.set_seats({}); }
    SUBCASE("by the session's end") { return; }
    session.wait();
    CHECK(heard<MovePlayed>().size() == 1);
}

TEST_CASE("two computers play to the end, and a seed repeats the game") {
    TestSession one;
    TestSession other;
    for (TestSession* fixture : {&one, &other}) {
        fixture->session.apply(set_auto_reply, true);
        fixture->start("computer3", "computer2");
        CHECK_FALSE(fixture->session.thinking());
        fixture->session.apply(play_out);
        fixture->session.wait();
        CHECK(fixture->session.state().phase() == Phase::over);
        CHECK_FALSE(fixture->session.computers_run());
    }
    CHECK(one.session.state().main_line.position() == other.session.state().main_line.position());
}

TEST_CASE_FIXTURE(TestSession, "two computers that a person watches pause between their moves") {
    start("computer1", "computer1");
    session.let_computers_play();
    session.wait();
    CHECK(plies() == 1);
    CHECK(session.computers_run());
    now += session.next_poll().value();
    session.wait();
    CHECK(plies() == 2);
    session.interrupt();
    CHECK_FALSE(session.next_poll());
}

TEST_CASE_FIXTURE(TestSession, "a computer's clock runs only while it thinks") {
    session.apply(set_time_control, TimeControl{60s, 0s});
    start("computer1", "human");
    now += 5min;
    session.apply(request_move);
    now += 1s;
    session.wait();
    CHECK(session.time_left(Colour::white) == 59s);
}

TEST_CASE("a rated computer takes a person's time, if there is a clock and somebody watches") {
    const auto answers_within = [](Milliseconds patience, bool attended, bool has_clock) {
        TestSession user{{.attended = attended}};
        if (has_clock) user.session.apply(set_time_control, TimeControl{2h, 60s});
        user.arrange("r1bq1rk1/1pp2ppp/p1np1n2/2b1p3/P1B1P3/2PP1N2/1P3PPP/RNBQ1RK1 w - - 0 15");
        user.start("elo800", "human");
        user.session.apply(request_move);
        return user.session.wait(patience);
    };
    CHECK_FALSE(answers_within(500ms, true, true));
    CHECK(answers_within(20s, false, true));
    CHECK(answers_within(20s, true, false));
}

TEST_CASE_FIXTURE(TestSession, "a computer accepts a draw unless it stands better") {
    arrange("rqk5/ppp5/8/8/8/8/PPP5/2K5 w");
    start("human", "computer1");
    session.offer_draw();
    play("a2a3");
    session.offer_draw();
    session.set_seats({parse_seat("computer1"), parse_seat("human")});
    CHECK(heard<DrawDeclined>().size() == 2);
    session.offer_draw();
    CHECK(score() == "0.5-0.5");
}

TEST_CASE_FIXTURE(TestSession, "a hint belongs to its position") {
    session.set_thinking_time(5ms);
    start();
    session.request_hint();
    session.wait();
    CHECK(is_legal(state.main_line.position(), state.hint()));
    session.enter_move(state.hint());
    CHECK_FALSE(state.hint());

    session.set_thinking_time(24h);
    session.request_hint();
    session.apply(undo, 1);
    session.wait();
    CHECK(heard<HintGiven>().size() == 1);
}

TEST_CASE_FIXTURE(TestSession, "an interrupted analysis ends with what it has") {
    search::Limits endless;
    endless.move_time = 24h;
    session.analyse(endless);
    CHECK(session.busy());
    session.interrupt();
    session.wait();
    const AnalysisUpdated last = heard<AnalysisUpdated>().back();
    CHECK(last.asked);
    CHECK(last.result.finished);
    CHECK(is_legal(Position{}, last.result.report.best_move()));
}

TEST_CASE_FIXTURE(TestSession, "a review lasts while the game agrees with it") {
    start();
    CHECK_THROWS_WITH(session.request_review(), "there is no move to review");
    play(testing::fools_mate);
    session.request_review({.time_per_game = {}, .nodes = 500});
    session.wait();
    REQUIRE(state.review() != nullptr);
    CHECK(state.review()->verdict(2) == review::Verdict::blunder);
    CHECK(heard<ReviewFinished>().size() == 1);
    session.apply(undo, 2);
    CHECK(state.review() != nullptr);
    play("e2e4");
    CHECK(state.review() == nullptr);

    session.request_review({.time_per_game = 24h});
    SUBCASE("interrupted") { session.interrupt(); }
    SUBCASE("abandoned") { session.abort(); }
    CHECK_FALSE(session.busy());
}

TEST_CASE_FIXTURE(TestSession, "live analysis follows the position on view") {
    start();
    play(testing::fools_mate);
    session.set_live_analysis(true);
    const auto await_score = [&](Score for_white) {
        const auto is_there = [&] {
            const auto analysis = state.analysis();
            return analysis && analysis->score_for_white() == for_white;
        };
        const auto give_up = std::chrono::steady_clock::now() + 60s;
        for (; !is_there() && std::chrono::steady_clock::now() < give_up; session.poll())
            std::this_thread::sleep_for(1ms);
        return is_there();
    };
    CHECK_FALSE(session.busy());
    CHECK(await_score(Score::mated_in(0)));
    session.apply(go_to_ply, 3);
    CHECK_FALSE(state.analysis());
    CHECK(await_score(-Score::mate_in(1)));
}

}  // namespace
}  // namespace ivory::session
