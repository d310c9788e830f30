
#include <doctest/doctest.h>

#include <algorithm>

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
        session.load(formats::load_game(folder / "in.pgn"));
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

TEST_CASE_FIXTURE(SessionWithFiles, "only a file written in this run is replaced without force") {
    load("1. e4 * 1. d4 *");
    CHECK_FALSE(state.file);
    CHECK_THROWS_AS(session.save(folder / "in.pgn"), Error);
    CHECK(testing::read_file(folder / "in.pgn") == "1. e4 * 1. d4 *");
    session.save(folder / "in.pgn", true);
    CHECK_NOTHROW(session.save(folder / "." / "in.pgn"));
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
