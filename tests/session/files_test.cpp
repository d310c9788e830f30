
#include <doctest/doctest.h>

#include <algorithm>
#include <chrono>
#include <filesystem>

#include "platform/error.hpp"
#include "session/play.hpp"
#include "session/test_session.hpp"
#include "support/files.hpp"

namespace ivory::session {
namespace {

struct SessionWithFiles : testing::TestSession {
    testing::ScratchFolder folder;

    void load(std::string_view pgn) {
        testing::write_file(folder / "in.pgn", pgn);
        open(folder / "in.pgn");
    }
    bool saves_with(std::string_view text) {
        session.save(folder / "out.pgn");
        return testing::read_file(folder / "out.pgn").find(text) != std::string::npos;
    }
};

TEST_CASE_FIXTURE(SessionWithFiles, "save and then load change nothing") {
    for (const char* name : {"game.pgn", "game.xml"}) {
        start("computer2", "computer1");
        session.apply(play_out);
        session.wait();
        const Game played = state.main_line;
        const std::string points = score();
        const std::string ending = verdict();
        session.save(folder / name);
        CHECK(session.load(formats::load_game(folder / name)).empty());
        CHECK(std::ranges::equal(state.main_line.positions(), played.positions()));
        CHECK(verdict() == ending);
        CHECK(score() == points);
        CHECK(state.seats == Seats{});
    }
}

TEST_CASE_FIXTURE(SessionWithFiles, "a game is unsaved while it has something that no file holds") {
    start();
    CHECK_FALSE(state.unsaved());
    play("e2e4 e7e5");
    CHECK(state.unsaved());
    CHECK(saves_with("1. e4 e5 *"));
    CHECK_FALSE(state.unsaved());
    session.apply(undo, 1);
    CHECK_FALSE(state.unsaved());
    session.apply(resign, std::nullopt);
    CHECK(state.unsaved());
    CHECK(saves_with("1. e4 1-0"));
    CHECK_FALSE(state.unsaved());
}

TEST_CASE_FIXTURE(SessionWithFiles, "save adds a game to a collection, or replaces it in its place") {
    const std::filesystem::path file = folder / "in.pgn";
    load("1. e4 *\n\n1.d4   *\n");
    play("e7e5");
    CHECK(session.save(folder / "." / "in.pgn") == "Updated game 1 of in.pgn.");
    CHECK(testing::read_file(file).ends_with("1. e4 e5 *\n\n1.d4   *\n"));

    session.new_game(Seats{});
    play("c2c4");
    CHECK(session.save(file) == "Added as game 3 of in.pgn.");
    session.save(folder / "other.pgn");
    testing::write_file(file, "1. b3 *\n\n" + testing::read_file(file));
    play("c7c5");
    CHECK(session.save(file) == "Updated game 4 of in.pgn.");
    CHECK(heard<Warning>().empty());

    session.save(file, /*force=*/true);
    CHECK(testing::read_file(file) == pgn());
}

TEST_CASE_FIXTURE(SessionWithFiles, "a game that has changed on disk is saved beside that version") {
    load("1. e4 *\n");
    play("e7e5");
    testing::write_file(folder / "in.pgn", "1. e4 c5 *\n");
    CHECK(session.save(folder / "in.pgn") == "Added as game 2 of in.pgn.");
    CHECK(heard<Warning>().size() == 1);
    CHECK(testing::read_file(folder / "in.pgn") == "1. e4 c5 *\n\n" + pgn());
}

TEST_CASE_FIXTURE(SessionWithFiles, "XML names what it drops, and replaces only its own game") {
    load("1. e4 {note} *");
    session.save(folder / "game.xml");
    CHECK(heard<Warning>().at(0).text.starts_with("XML has no place for the comments"));
    CHECK(state.unsaved());
    CHECK_NOTHROW(session.save(folder / "game.xml"));
    SUBCASE("not another game") { session.new_game(Seats{}); }
    SUBCASE("not one that was edited") {
        testing::write_file(folder / "game.xml", testing::read_file(folder / "game.xml") + "<!-- x -->");
    }
    CHECK_THROWS_AS(session.save(folder / "game.xml"), Error);
    CHECK_NOTHROW(session.save(folder / "game.xml", /*force=*/true));
}

TEST_CASE_FIXTURE(SessionWithFiles, "resume gives a loaded game its clocks and its opponent") {
    using namespace std::chrono_literals;
    session.apply(set_time_control, TimeControl{60s, 500ms});
    start("human", "computer1");
    now += 10s;
    play("e2e4");
    session.apply(request_move);
    now += 2s;
    session.wait();
    session.set_seats({{}, parse_seat("elo900")});
    for (const char* text :
         {"[Black \"Ivory computer1\"]", "[TimeControl \"60+0\"]", "e4 {[%clk 0:00:50.5]}"})
        CHECK_MESSAGE(saves_with(text), text);

    open(folder / "out.pgn");
    CHECK_FALSE(state.running_clock());
    session.resume();
    CHECK(name_of(state.seats.black) == "elo900");
    CHECK(state.clock->control() == TimeControl{60s, 500ms});
    now += 1s;
    CHECK(session.time_left(Colour::white) == 49500ms);
    CHECK(session.time_left(Colour::black) == 58500ms);
}

TEST_CASE_FIXTURE(SessionWithFiles, "players renames only a side that has not moved, and new keeps them") {
    start("human", "computer1");
    play("e2e4");
    const Seats chosen{parse_seat("computer2"), parse_seat("elo900")};
    session.set_seats(chosen);
    CHECK(state.tree.tag("White") == "Human");
    CHECK(state.tree.tag("Black") == "Ivory elo900");
    load("1. d4 *");
    session.set_seats({{}, chosen.white});
    session.new_game();
    CHECK(state.seats.black == chosen.white);
}

TEST_CASE_FIXTURE(SessionWithFiles, "a flag that fell is in the tags only while it ends the game") {
    session.apply(set_time_control, TimeControl{Milliseconds{5}, {}});
    start();
    play("e2e4");
    now += Milliseconds{5};
    session.poll();
    CHECK(saves_with("time forfeit"));
    session.apply(undo, 1);
    CHECK_FALSE(saves_with("time forfeit"));
}

TEST_CASE_FIXTURE(SessionWithFiles, "a failed load leaves the game as it was") {
    start();
    play("e2e4");
    events.clear();
    CHECK_THROWS_AS(load("1. e4 e5 2. Ke3 *"), Error);
    CHECK(plies() == 1);
    CHECK(events.empty());
}

TEST_CASE_FIXTURE(SessionWithFiles,
                  "a loaded game keeps its notes through undo and further moves, and earns no points") {
    load("[White \"Anna\"]\n[Termination \"normal\"]\n\n1. e4 {first} (1. d4) e5 2. Nf3 {last} 1-0");
    CHECK(verdict() == "White wins!");
    CHECK(saves_with("[Termination \"normal\"]"));
    session.apply(undo, 1);
    session.apply(redo, 1);
    CHECK(score() == "0-0");

    session.apply(undo, 1);
    play("f2f4");
    for (const char* text : {"[White \"Anna\"]", "[Result \"*\"]", "first", "d4", "2. f4", "Nf3", "last"}) {
        INFO(text);
        CHECK(saves_with(text));
    }
    CHECK_FALSE(saves_with("Termination"));
}

TEST_CASE_FIXTURE(SessionWithFiles, "a loaded game may have gone on past a draw") {
    load("1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8 5. e4 *");
    session.apply(undo, 1);
    CHECK(state.phase() == Phase::playing);
    session.apply(redo, 1);
    CHECK(plies() == 9);
}

}  // namespace
}  // namespace ivory::session
