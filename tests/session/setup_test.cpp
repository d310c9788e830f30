#include <doctest/doctest.h>

#include "notation/letters.hpp"
#include "platform/error.hpp"
#include "session/play.hpp"
#include "session/setup.hpp"
#include "session/test_session.hpp"

namespace ivory::session {
namespace {

using testing::TestSession;

/// The FEN that set-up makes of these men, or its refusal.
std::string set_up(std::string_view men) {
    TestSession fixture;
    fixture.session.apply(begin_setup);
    fixture.session.apply(fill_board, notation::parse_setup(std::string{men} + " w").board);
    try {
        fixture.session.apply(finish_setup);
    } catch (const Error& error) {
        CHECK(fixture.session.state().phase() == Phase::setting_up);
        return error.what();
    }
    return notation::to_fen(fixture.session.state().next_start.position());
}

TEST_CASE("set-up names the rule that fails") {
    CHECK(set_up("k7/8/8/8/8/8/8/8") == "each side needs exactly one king, and White has none");
    CHECK(set_up("kk6/8/8/8/8/8/8/K7") == "each side needs exactly one king, and Black has 2");
    CHECK(set_up("k7/8/8/8/8/8/8/K6p") == "no pawn may stand on the first or last rank, and one is on h1");
    CHECK(set_up("k7/8/8/8/8/8/8/K6r") == "neither king may be in check, and White's on a1 is");
    CHECK(set_up("k6R/8/8/8/8/8/8/K7") == "neither king may be in check, and Black's on a8 is");
    CHECK(set_up("k7/8/8/8/8/PPPPPPPP/PPPPPPPP/K7") == "a side may have at most 16 men, and White has 17");
}

TEST_CASE("set-up allows castling where king and rook are at home") {
    CHECK(set_up("r2k3r/8/8/8/8/8/8/1R2K2R") == "r2k3r/8/8/8/8/8/8/1R2K2R w K - 0 1");
}

TEST_CASE_FIXTURE(TestSession, "a position serves the next game only") {
    CHECK_THROWS_AS(session.apply(finish_setup), Error);
    session.apply(begin_setup);
    CHECK(state.board() == Board{});
    CHECK_THROWS_AS(start(), Error);
    for (const std::string_view man : {"Ke1", "ke8", "Qa1", "Ra1", "qh5", " h5"}) {
        session.apply(place, notation::square_from_name(man.substr(1)), notation::piece_from_letter(man[0]));
    }
    session.apply(set_first_mover, Colour::black);
    session.apply(finish_setup);
    start();
    CHECK(notation::to_fen(state.main_line.position()) == "4k3/8/8/8/8/8/8/R3K3 b Q - 0 1");
    session.apply(resign, std::nullopt);
    start();
    CHECK(state.main_line.position() == Position{});
}

TEST_CASE_FIXTURE(TestSession, "a finished game is kept behind the next position") {
    start();
    play(testing::fools_mate);
    session.apply(begin_setup);
    session.apply(cancel_setup);
    CHECK(state.phase() == Phase::over);

    const int number = session.set_next_chess960();
    CHECK(state.phase() == Phase::idle);
    CHECK(session.position() == Position{Setup::chess960(number)});
    CHECK_THROWS_AS(session.set_next_chess960(960), Error);
    CHECK(state.tree.main_line().size() == 4);
    session.apply(undo, 1);
    CHECK(state.phase() == Phase::playing);
}

}  // namespace
}  // namespace ivory::session
