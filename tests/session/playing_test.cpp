#include <doctest/doctest.h>

#include <chrono>
#include <tuple>

#include "chess/rules.hpp"
#include "platform/error.hpp"
#include "platform/random.hpp"
#include "session/cursor.hpp"
#include "session/play.hpp"
#include "session/setup.hpp"
#include "session/test_session.hpp"

namespace ivory::session {
namespace {

using namespace std::chrono_literals;
using testing::fools_mate;
using testing::TestSession;

TEST_CASE("players are named in several ways") {
    CHECK(parse_seat("HUMAN").is_human());
    CHECK(name_of(parse_seat("computer")) == "computer5");
    CHECK(name_of(parse_seat("Computer[2]")) == "computer2");
    CHECK(name_of(parse_seat("elo1500")) == "elo1500");
    CHECK_THROWS_WITH(parse_seat("computer6"), "levels go from 1 to 5, not 6");
    CHECK_THROWS_WITH(parse_seat("elo99"), "ratings go from 600 to 2800, not 99");
    for (const char* word : {"", "computer[", "computer[]", "elo", "robot"})
        CHECK_THROWS_AS(parse_seat(word), Error);
}

TEST_CASE("time controls are minutes and seconds") {
    CHECK(parse_time_control("5+3") == TimeControl{5min, 3s});
    CHECK(parse_time_control("0.5 + 0.1") == TimeControl{30s, 100ms});
    CHECK(parse_time_control("10") == TimeControl{10min, 0s});
    for (const char* text : {"", "0+1", "-1", "5+", "5+3+1", "nan", "inf", "1001", "5x"}) {
        CHECK_THROWS_AS(parse_time_control(text), Error);
    }
}

TEST_CASE("a clock reads zero only when its flag has fallen") {
    CHECK(clock_text(1ms) == "0:01");
    CHECK(clock_text(1ms, true) == "0:00.1");
    CHECK(clock_text(0ms, true) == "0:00.0");
    CHECK(clock_text(9400ms, true) == "0:09.4");
    CHECK(clock_text(90min - 1ms) == "1:30:00");
}

TEST_CASE_FIXTURE(TestSession, "a mate ends the game, and points add up by colour") {
    start();
    play(fools_mate);
    CHECK(state.phase() == Phase::over);
    CHECK(verdict() == "Checkmate! Black wins!");
    CHECK(heard<MovePlayed>().size() == 4);
    CHECK(std::holds_alternative<GameEnded>(events.back()));

    start();
    play("g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1 f6g8");
    CHECK(verdict() == "Draw by repetition!");
    start();
    play("e2e4");
    session.apply(resign, std::nullopt);
    CHECK(verdict() == "White wins!");
    start();
    session.abort();
    CHECK(score() == "1.5-1.5");
    CHECK_FALSE(state.has_game());
}

TEST_CASE_FIXTURE(TestSession, "a game that starts at its end is over at once") {
    arrange("k7/2Q5/1K6/8/8/8/8/8 b");
    start();
    CHECK(verdict() == "Stalemate!");
    CHECK(heard<GameEnded>().size() == 1);
    CHECK(score() == "0.5-0.5");
}

TEST_CASE_FIXTURE(TestSession, "a refused command sends no event") {
    CHECK_THROWS_WITH(session.apply(resign, std::nullopt), "no game is running");
    CHECK_THROWS_WITH(session.apply(undo, 1), "there is no game");
    start("human", "computer1");
    events.clear();
    CHECK_THROWS_AS(start(), Error);
    CHECK_THROWS_AS(session.apply(begin_setup), Error);
    CHECK_THROWS_AS(session.set_next_chess960(), Error);
    CHECK_THROWS_AS(session.apply(request_move), Error);
    CHECK_THROWS_AS(session.apply(play_out), Error);
    CHECK_THROWS_AS(session.apply(answer_draw, true), Error);
    CHECK_THROWS_AS(session.apply(undo, 1), Error);
    CHECK_THROWS_AS(session.apply(redo, 1), Error);
    CHECK_THROWS_AS(play("e2e5"), Error);
    CHECK(events.empty());
    play("e2e4");
    CHECK_THROWS_WITH(play("e7e5"), "it is Black's turn, and the computer plays that side");
}

TEST_CASE_FIXTURE(TestSession, "undoing an end reopens the game and takes back its points") {
    start();
    play(fools_mate);
    session.apply(undo, 1);
    CHECK(state.phase() == Phase::playing);
    CHECK(score() == "0-0");
    session.apply(redo, 1);
    CHECK(score() == "0-1");

    session.apply(undo, 2);
    CHECK(can_redo(state));
    session.apply(resign, std::nullopt);
    CHECK_FALSE(can_redo(state));
    session.apply(undo, 1);
    CHECK(plies() == 2);
    CHECK(score() == "0-0");
    session.apply(undo, 1000);
    CHECK(state.main_line.position() == Position{});
}

TEST_CASE("undo and then redo change nothing") {
    Random random{11};
    for (int round = 0; round < 12; ++round) {
        TestSession fixture;
        Session& session = fixture.session;
        const auto snapshot = [&] {
            return std::tuple{session.state().main_line.position(),
                              session.state().outcome(),
                              session.state().score(),
                              session.state().phase(),
                              session.time_left(Colour::white),
                              session.time_left(Colour::black),
                              session.state().captured(Colour::white),
                              session.state().unsaved()};
        };
        session.apply(set_time_control, TimeControl{2min, 1s});
        session.set_next_chess960(static_cast<int>(random.below(Setup::chess960_count)));
        fixture.start();
        std::size_t steps = 0;
        while (session.state().phase() == Phase::playing) {
            fixture.now += Milliseconds{random.below(8000)};
            session.poll();
            if (session.state().phase() == Phase::playing) {
                const MoveList moves = legal_moves(session.state().main_line.position());
                random.below(100) == 0 ? session.apply(resign, std::nullopt)
                                       : session.enter_move(moves[random.below(moves.size())]);
            }
            const auto before = snapshot();
            const int count = 1 + static_cast<int>(random.below(++steps));
            session.apply(undo, count);
            REQUIRE(session.state().phase() == Phase::playing);
            session.apply(redo, count);
            REQUIRE(snapshot() == before);
        }
    }
}

TEST_CASE_FIXTURE(TestSession, "an offer to a human stands until that player replies or moves") {
    start();
    session.offer_draw();
    play("e2e4");
    CHECK(state.draw_offer == Colour::white);
    play("e7e5");
    CHECK_FALSE(state.draw_offer);

    session.offer_draw();
    session.apply(answer_draw, false);
    CHECK(heard<DrawDeclined>().back().by == Colour::black);
    session.offer_draw();
    session.offer_draw();
    CHECK(verdict() == "Draw by agreement!");
}

TEST_CASE_FIXTURE(TestSession, "clocks run in turn, and a fallen flag loses") {
    session.apply(set_time_control, TimeControl{60s, 2s});
    start();
    now += 10s;
    play("e2e4");
    now += 5s;
    CHECK(session.time_left(Colour::white) == 52s);
    CHECK(session.time_left(Colour::black) == 55s);
    CHECK(state.running_clock() == Colour::black);
    CHECK(session.next_poll() == 55s);

    now += 55s;
    CHECK_THROWS_WITH(play("e7e5"), "the game is over");
    CHECK(verdict() == "White wins on time!");
    CHECK_FALSE(session.next_poll());
    session.apply(undo, 1);
    CHECK(session.time_left(Colour::black) == 60s);
}

TEST_CASE("a fallen flag draws if the opponent could never mate") {
    const auto verdict = [](std::string_view men) {
        return session::announcement(outcome_on_time(notation::parse_fen(std::string{men} + " b")));
    };
    CHECK(verdict("7k/7q/8/8/8/8/8/K7") == "Draw: out of time against a bare king!");
    for (const char* men : {"7k/7q/8/8/8/8/8/KN6", "7k/7r/8/8/8/8/8/KB6", "7k/7b/7q/8/8/8/8/KB1B4"})
        CHECK(verdict(men) == "Draw: out of time against insufficient material!");
    for (const char* men :
         {"7k/7r/8/8/8/8/8/KN6", "7k/7p/8/8/8/8/8/KN6", "7k/7q/8/8/8/8/8/KNN5", "7k/7n/8/8/8/8/8/KB6",
          "7k/8/7b/8/8/8/8/KB6", "7k/7q/8/8/8/8/8/KBB5", "7k/7q/8/8/8/8/8/KBN5", "7k/7q/8/8/8/8/P7/K7"})
        CHECK(verdict(men) == "White wins on time!");
}

TEST_CASE_FIXTURE(TestSession, "looking back changes nothing in the game") {
    start();
    play("e2e4 d7d5 e4d5 d8d5 b1c3 d5a2 a1a2");
    CHECK(state.captured(Colour::black) == std::vector{PieceType::queen, PieceType::pawn});
    session.apply(go_to_ply, 3);
    CHECK(notation::to_uci(state.last_move()) == "e4d5");
    CHECK(session.position() == state.main_line.positions()[3]);
    CHECK(state.captured(Colour::white).empty());
    CHECK(plies() == 7);
    session.apply(go_to_ply, -1);
    CHECK(state.board() == Position{}.board());
    session.apply(undo, 1);
    CHECK_FALSE(state.looking_back());
    CHECK(state.ply() == 6);
}

TEST_CASE_FIXTURE(TestSession, "the board turns, or follows the human on move") {
    session.apply(flip);
    CHECK(state.bottom() == Colour::black);
    session.apply(set_flip, Flip::human_below);
    start();
    CHECK(state.bottom() == Colour::white);
    play("e2e4");
    CHECK(state.bottom() == Colour::black);
    session.set_seats({parse_seat("human"), parse_seat("computer1")});
    CHECK(state.bottom() == Colour::white);
}

TEST_CASE_FIXTURE(TestSession, "a dropped subscription hears no more") {
    subscription.reset();
    start();
    CHECK(events.empty());
}

}  // namespace
}  // namespace ivory::session
