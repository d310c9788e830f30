#include <doctest/doctest.h>

#include "notation/letters.hpp"
#include "platform/error.hpp"
#include "session/test_session.hpp"

namespace ivory::session {
namespace {

using testing::TestSession;

/// The FEN that set-up makes of these men, or its refusal.
std::string set_up(std::string_view men) {
    TestSession fixture;
    fixture.session.setup.begin();
    fixture.session.setup.fill(notation::parse_setup(std::string{men} + " w").board);
    try {
        fixture.session.setup.finish();
    } catch (const Error& error) {
        CHECK(fixture.session.phase() == Phase::setting_up);
        return error.what();
    }
    return notation::to_fen(fixture.session.setup.next_start());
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
    CHECK_THROWS_AS(session.setup.finish(), Error);
    session.setup.begin();
    CHECK(session.cursor.board() == Board{});
    CHECK_THROWS_AS(start(), Error);
    for (const std::string_view man : {"Ke1", "ke8", "Qa1", "Ra1", "qh5", " h5"}) {
        session.setup.place(notation::square_from_name(man.substr(1)), notation::piece_from_letter(man[0]));
    }
    session.setup.set_first_mover(Colour::black);
    session.setup.finish();
    start();
    CHECK(notation::to_fen(session.play.position()) == "4k3/8/8/8/8/8/8/R3K3 b Q - 0 1");
    session.play.resign();
    start();
    CHECK(session.play.position() == Position{});
}

TEST_CASE_FIXTURE(TestSession, "a finished game is kept behind the next position") {
    start();
    play(testing::fools_mate);
    session.setup.begin();
    session.setup.cancel();
    CHECK(session.phase() == Phase::over);

    const int number = session.setup.set_next_chess960();
    CHECK(session.phase() == Phase::idle);
    CHECK(session.play.position() == Position{Setup::chess960(number)});
    CHECK_THROWS_AS(session.setup.set_next_chess960(960), Error);
    CHECK(session.document.record().main_line().size() == 4);
    session.play.undo();
    CHECK(session.phase() == Phase::playing);
}

}  // namespace
}  // namespace ivory::session
