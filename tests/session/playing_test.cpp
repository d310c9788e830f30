#include <doctest/doctest.h>

#include <chrono>
#include <tuple>

#include "chess/rules.hpp"
#include "platform/error.hpp"
#include "platform/random.hpp"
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

TEST_CASE_FIXTURE(TestSession, "a mate ends the game, and points add up by colour") {
    start();
    play(fools_mate);
    CHECK(session.phase() == Phase::over);
    CHECK(verdict() == "Checkmate! Black wins!");
    CHECK(heard<MovePlayed>().size() == 4);
    CHECK(std::holds_alternative<GameEnded>(events.back()));

    start();
    play("g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1 f6g8");
    CHECK(verdict() == "Draw by repetition!");
    start();
    play("e2e4");
    session.play.resign();
    CHECK(verdict() == "White wins!");
    start();
    session.play.abort();
    CHECK(score() == "1.5-1.5");
    CHECK_FALSE(session.play.has_game());
}

TEST_CASE_FIXTURE(TestSession, "a game that starts at its end is over at once") {
    arrange("k7/2Q5/1K6/8/8/8/8/8 b");
    start();
    CHECK(verdict() == "Stalemate!");
    CHECK(heard<GameEnded>().size() == 1);
    CHECK(score() == "0.5-0.5");
}

TEST_CASE_FIXTURE(TestSession, "a refused command sends no event") {
    CHECK_THROWS_WITH(session.play.resign(), "no game is running");
    CHECK_THROWS_WITH(session.play.undo(), "there is no game");
    start("human", "computer1");
    events.clear();
    CHECK_THROWS_AS(start(), Error);
    CHECK_THROWS_AS(session.setup.begin(), Error);
    CHECK_THROWS_AS(session.setup.set_next_chess960(), Error);
    CHECK_THROWS_AS(session.play.request_move(), Error);
    CHECK_THROWS_AS(session.play.play_out(), Error);
    CHECK_THROWS_AS(session.play.answer_draw(true), Error);
    CHECK_THROWS_AS(session.play.undo(), Error);
    CHECK_THROWS_AS(session.play.redo(), Error);
    CHECK_THROWS_AS(play("e2e5"), Error);
    CHECK(events.empty());
    play("e2e4");
    CHECK_THROWS_WITH(play("e7e5"), "it is Black's turn, and the computer plays that side");
}

TEST_CASE_FIXTURE(TestSession, "undoing an end reopens the game and takes back its points") {
    start();
    play(fools_mate);
    session.play.undo();
    CHECK(session.phase() == Phase::playing);
    CHECK(score() == "0-0");
    session.play.redo();
    CHECK(score() == "0-1");

    session.play.undo(2);
    CHECK(session.play.can_redo());
    session.play.resign();
    CHECK_FALSE(session.play.can_redo());
    session.play.undo();
    CHECK(heard<Undone>().back().plies == 0);
    CHECK(plies() == 2);
    CHECK(score() == "0-0");
    session.play.undo(1000);
    CHECK(session.play.position() == Position{});
}

TEST_CASE("undo and then redo change nothing") {
    Random random{11};
    for (int round = 0; round < 12; ++round) {
        TestSession fixture;
        Session& session = fixture.session;
        const auto snapshot = [&] {
            return std::tuple{session.play.position(),
                              session.play.outcome(),
                              session.play.score(),
                              session.phase(),
                              session.play.time_left(Colour::white),
                              session.play.time_left(Colour::black),
                              session.cursor.captured(Colour::white),
                              session.document.unsaved()};
        };
        session.play.set_time_control(TimeControl{2min, 1s});
        session.setup.set_next_chess960(static_cast<int>(random.below(Setup::chess960_count)));
        fixture.start();
        std::size_t steps = 0;
        while (session.phase() == Phase::playing) {
            fixture.now += Milliseconds{random.below(8000)};
            session.poll();
            if (session.phase() == Phase::playing) {
                const MoveList moves = legal_moves(session.play.position());
                random.below(100) == 0 ? session.play.resign()
                                       : session.play.make_move(moves[random.below(moves.size())]);
            }
            const auto before = snapshot();
            const int count = 1 + static_cast<int>(random.below(++steps));
            session.play.undo(count);
            REQUIRE(session.phase() == Phase::playing);
            session.play.redo(count);
            REQUIRE(snapshot() == before);
        }
    }
}

TEST_CASE_FIXTURE(TestSession, "an offer to a human stands until that player replies or moves") {
    start();
    CHECK(session.play.offer_draw() == DrawReply::awaited);
    play("e2e4");
    CHECK(session.play.draw_offer() == Colour::white);
    play("e7e5");
    CHECK_FALSE(session.play.draw_offer());

    session.play.offer_draw();
    session.play.answer_draw(false);
    CHECK(heard<DrawDeclined>().back().by == Colour::black);
    session.play.offer_draw();
    CHECK(session.play.offer_draw() == DrawReply::accepted);
    CHECK(verdict() == "Draw by agreement!");
}

TEST_CASE_FIXTURE(TestSession, "clocks run in turn, and a fallen flag loses") {
    session.play.set_time_control(TimeControl{60s, 2s});
    start();
    now += 10s;
    play("e2e4");
    now += 5s;
    CHECK(session.play.time_left(Colour::white) == 52s);
    CHECK(session.play.time_left(Colour::black) == 55s);
    CHECK(session.play.running_clock() == Colour::black);
    CHECK(session.play.next_deadline() == now + 55s);

    now += 55s;
    CHECK_THROWS_WITH(play("e7e5"), "the game is over");
    CHECK(verdict() == "White wins on time!");
    CHECK_FALSE(session.play.next_deadline());
    session.play.undo();
    CHECK(session.play.time_left(Colour::black) == 60s);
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
    CHECK(session.cursor.captured(Colour::black) == std::vector{PieceType::queen, PieceType::pawn});
    session.cursor.go_to_ply(3);
    CHECK(notation::to_uci(session.cursor.last_move()) == "e4d5");
    CHECK(session.cursor.position() == session.play.game().positions()[3]);
    CHECK(session.cursor.captured(Colour::white).empty());
    CHECK(plies() == 7);
    session.cursor.go_to_ply(-1);
    CHECK(session.cursor.board() == Position{}.board());
    session.play.undo();
    CHECK_FALSE(session.cursor.looking_back());
    CHECK(session.cursor.ply() == 6);
}

TEST_CASE_FIXTURE(TestSession, "the board turns, or follows the human on move") {
    session.cursor.flip();
    CHECK(session.cursor.bottom() == Colour::black);
    session.cursor.set_flip_mode(Flip::human_below);
    start();
    CHECK(session.cursor.bottom() == Colour::white);
    play("e2e4");
    CHECK(session.cursor.bottom() == Colour::black);
    session.play.set_seats({parse_seat("human"), parse_seat("computer1")});
    CHECK(session.cursor.bottom() == Colour::white);
}

TEST_CASE_FIXTURE(TestSession, "a dropped subscription hears no more") {
    subscription.reset();
    start();
    CHECK(events.empty());
}

}  // namespace
}  // namespace ivory::session
