#include <doctest/doctest.h>

#include <chrono>
#include <future>
#include <thread>

#include "chess/rules.hpp"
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
    CHECK_FALSE(session.play.thinking());
    session.play.request_move();
    REQUIRE(wake.wait_for(60s) == std::future_status::ready);
    session.on_wake({});
    CHECK(plies() == 0);
    session.poll();
    CHECK(heard<MovePlayed>().at(0).by_computer);
    CHECK(heard<ThinkingChanged>().size() == 2);
    CHECK(session.play.human_to_move());
}

TEST_CASE_FIXTURE(TestSession,
                  "with auto-reply the computer answers, and undo goes back to the human's turn") {
    session.play.set_auto_reply(true);
    start("computer1", "human");
    session.wait();
    CHECK_FALSE(session.play.can_undo());
    play("g8f6");
    session.wait();
    const Position reached = session.play.position();
    CHECK(plies() == 3);
    session.play.undo();
    CHECK(plies() == 1);
    CHECK_FALSE(session.play.thinking());
    session.play.redo();
    CHECK(session.play.position() == reached);
}

TEST_CASE_FIXTURE(TestSession, "a thinking computer is interrupted at once, and its move never comes") {
    session.engines.set_thinking_time(24h);
    session.play.set_auto_reply(true);
    start("human", "computer");
    play("e2e4");
    CHECK_FALSE(session.wait(5ms));

    SUBCASE("by undo") { session.play.undo(); }
    SUBCASE("by a new game") {
        session.play.abort();
        start();
    }
    SUBCASE("by a resignation") { session.play.resign(Colour::white); }
    SUBCASE("by an interrupt") { session.interrupt(); }
    SUBCASE("by a change of players") { session.play.set_seats({}); }
    SUBCASE("by the session's end") { return; }
    session.wait();
    CHECK(heard<MovePlayed>().size() == 1);
}

TEST_CASE("two computers play to the end, and a seed repeats the game") {
    TestSession one;
    TestSession other;
    for (TestSession* fixture : {&one, &other}) {
        fixture->session.play.set_auto_reply(true);
        fixture->start("computer3", "computer2");
        CHECK_FALSE(fixture->session.play.thinking());
        fixture->session.play.play_out();
        fixture->session.wait();
        CHECK(fixture->session.phase() == Phase::over);
        CHECK_FALSE(fixture->session.play.playing_out());
    }
    CHECK(one.session.play.position() == other.session.play.position());
}

TEST_CASE_FIXTURE(TestSession, "a computer's clock runs only while it thinks") {
    session.play.set_time_control(TimeControl{60s, 0s});
    start("computer1", "human");
    now += 5min;
    session.play.request_move();
    now += 1s;
    session.wait();
    CHECK(session.play.time_left(Colour::white) == 59s);
}

TEST_CASE_FIXTURE(TestSession, "a computer accepts a draw unless it stands better") {
    arrange("rqk5/ppp5/8/8/8/8/PPP5/2K5 w");
    start("human", "computer1");
    CHECK(session.play.offer_draw() == DrawReply::declined);
    play("a2a3");
    CHECK(session.play.offer_draw() == DrawReply::declined);
    session.play.set_seats({parse_seat("computer1"), parse_seat("human")});
    CHECK(session.play.offer_draw() == DrawReply::accepted);
    CHECK(score() == "0.5-0.5");
}

TEST_CASE_FIXTURE(TestSession, "a hint belongs to its position") {
    session.engines.set_thinking_time(5ms);
    start();
    session.analysis.request_hint();
    session.wait();
    CHECK(is_legal(session.play.position(), session.analysis.hint()));
    session.play.make_move(session.analysis.hint());
    CHECK_FALSE(session.analysis.hint());

    session.engines.set_thinking_time(24h);
    session.analysis.request_hint();
    session.play.undo();
    session.wait();
    CHECK(heard<HintGiven>().size() == 1);
}

TEST_CASE_FIXTURE(TestSession, "an interrupted analysis ends with what it has") {
    session.analysis.analyse(24h);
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
    CHECK_THROWS_WITH(session.analysis.request_review(), "there is no move to review");
    play(testing::fools_mate);
    session.analysis.request_review({.time_per_game = {}, .nodes = 500});
    session.wait();
    REQUIRE(session.analysis.review() != nullptr);
    CHECK(session.analysis.review()->verdict(2) == review::Verdict::blunder);
    CHECK(heard<ReviewUpdated>().back().done == 5);
    session.play.undo(2);
    CHECK(session.analysis.review() != nullptr);
    play("e2e4");
    CHECK(session.analysis.review() == nullptr);

    session.analysis.request_review({.time_per_game = 24h});
    SUBCASE("interrupted") { session.interrupt(); }
    SUBCASE("abandoned") { session.play.abort(); }
    CHECK_FALSE(session.busy());
}

TEST_CASE_FIXTURE(TestSession, "live analysis follows the position on view") {
    start();
    play(testing::fools_mate);
    session.analysis.set_live(true);
    const auto await_score = [&](Score for_white) {
        const auto is_there = [&] {
            const auto analysis = session.analysis.result();
            return analysis && analysis->score_for_white() == for_white;
        };
        const auto give_up = std::chrono::steady_clock::now() + 60s;
        for (; !is_there() && std::chrono::steady_clock::now() < give_up; session.poll())
            std::this_thread::sleep_for(1ms);
        return is_there();
    };
    CHECK_FALSE(session.busy());
    CHECK(await_score(Score::mated_in(0)));
    session.cursor.go_to_ply(3);
    CHECK_FALSE(session.analysis.result());
    CHECK(await_score(-Score::mate_in(1)));
}

}  // namespace
}  // namespace ivory::session
