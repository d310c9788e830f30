#include <doctest/doctest.h>

#include <filesystem>
#include <string>
#include <string_view>

#include "platform/error.hpp"
#include "session/cursor.hpp"
#include "session/drill.hpp"
#include "session/edits.hpp"
#include "session/play.hpp"
#include "session/test_session.hpp"
#include "session/wording.hpp"
#include "support/files.hpp"

namespace ivory::session {
namespace {

struct Pupil : testing::ScratchFolder, testing::TestSession {
    explicit Pupil(bool attended = false)
        : TestSession{{.data_folder = path() / "data", .attended = attended}} {}

    std::string attempt(std::string_view move) {
        play(move);
        session.wait();
        return describe_problem(state);
    }
    void start_drill(const FileAndWords& subject = {}) {
        session.begin_drill(subject);
        session.wait();
    }
    void drill_puzzles() {
        testing::write_file(path() / "a.csv",
                            "PuzzleId,FEN,Moves\n"
                            "a,r3k3/7p/8/3N4/8/8/6PP/4K3 b,h7h6 d5c7 e8d7 c7a8\n"
                            "b,r5k1/5ppp/8/8/8/8/5PPP/6K1 w,g1h1 a8a1\n");
        start_drill({path() / "a.csv"});
    }
    void retry(std::string_view pgn) {
        load_text(pgn);
        session.begin_retry(Colour::white, {.time_per_game = {}, .nodes = 5000});
        session.wait();
    }
    bool has_deck() const { return std::filesystem::exists(path() / "data" / "drill.pgn"); }
};

constexpr std::string_view missed_mates =
    "[FEN \"6k1/5ppp/8/8/8/8/5PPP/R5K1 w - - 0 1\"] 1. Kf1 Kh8 2. Ke1 *";

TEST_CASE_FIXTURE(Pupil, "retry refutes a bad move, accepts a good one, and in a script records nothing") {
    retry(missed_mates);
    REQUIRE(state.awaits_attempt());
    CHECK(heading_of(state.drill) == "Mistake 1 of 2");
    CHECK(state.ply() == 0);

    const std::string before = text();
    CHECK(attempt("a1a2").ends_with("Try again."));
    CHECK(text() == before);
    CHECK(attempt("a1a8") == "Ra8# is good.");
    session.next_problem();
    CHECK(state.ply() == 2);

    SUBCASE("to the end") {
        attempt("a1a8");
        session.next_problem();
        CHECK(heard<DrillEnded>().at(0).solved == 1);
    }
    SUBCASE("until the game changes") { session.apply(undo, 1); }
    CHECK_FALSE(state.drill.active());
    CHECK_FALSE(has_deck());
}

TEST_CASE_FIXTURE(Pupil, "a saved review gives the chart and retry without a new one, and hides its arrows") {
    retry("1. f3 {[%eval -0.5]} e5 {[%eval -0.5] [%cal Gb1c3]} 2. g4?? {[%eval #-1]} Qh4# 0-1");
    CHECK(state.review()->scale == review::Scale::lichess);
    CHECK(describe_problem(state) == "2. g4?? was played. Find a better move for White.");
    CHECK(state.shapes().empty());
    CHECK_FALSE(state.changed());
}

TEST_CASE_FIXTURE(Pupil, "a drill plays the reply, leaves a right answer on view, and serves a miss again") {
    drill_puzzles();
    CHECK(describe_problem(state) == "Find the best move for White.");
    CHECK(text() == "1... h6");
    CHECK(attempt("d5c7") == "Nc7+ is good. Black replies Kd7. Find the next move.");
    CHECK(attempt("c7a8") == "Nxa8 is good. (Puzzle a)");
    CHECK(text() == "1... h6 2. Nc7+ Kd7 3. Nxa8");
    CHECK_FALSE(state.unsaved());

    session.next_problem();
    CHECK(state.bottom() == Colour::black);
    SUBCASE("a wrong move") { attempt("a8a7"); }
    SUBCASE("a hint") {
        search::Limits limits;
        limits.depth = 2;
        session.request_hint_within(limits);
        session.wait();
    }
    attempt("a8a1");
    session.next_problem();
    CHECK(describe(heard<DrillEnded>().at(0)) == "You solved 1 of 2 problems at the first try.");

    start_drill();
    CHECK(heading_of(state.drill) == "Problem 1 of 1");
    attempt("a8a1");
    session.next_problem();
    start_drill();
    CHECK(heard<Notice>().at(0).text.starts_with("Nothing is due until 2"));
}

TEST_CASE_FIXTURE(Pupil, "showing the answer goes on with the line, and another game ends the drill") {
    drill_puzzles();
    session.apply(go_to_ply, 0);
    session.apply(reveal_solution);
    CHECK(describe_problem(state) == "The best move is Nc7+. Black replies Kd7. Find the next move.");
    CHECK(has_deck());
    session.study();
    CHECK_THROWS_AS(session.next_problem(), Error);
}

TEST_CASE("my games' mistakes are drilled and reported, and their reviews are kept") {
    Pupil user{/*attended=*/true};
    user.session.set_profile({"Ann"});
    user.start();
    user.play("e2e4 e7e5 g1f3 b8c6 f1a6 b7a6");
    user.session.apply(resign, Colour::white);
    user.start_drill();
    CHECK(describe_problem(user.state) == "3. Ba6?? was played. Find a better move for White.");

    user.session.request_report();
    user.session.wait();
    CHECK(user.heard<ReportReady>().at(0).report.lines.back().ends_with("drill mine hangingPiece"));
    const std::string kept = testing::read_file(user.session.my_games());
    CHECK(kept.find("Blunder: ") != std::string::npos);
    CHECK(kept.find("[Event ", 1) == std::string::npos);
}

TEST_CASE_FIXTURE(Pupil, "a page is no saved game, and replaces only a page") {
    load_text("1. e4?? (1. d4) *");
    session.apply(add_comment, "<b>");
    session.save(path() / "a.html");
    session.save_page(path() / "a.html", review::PageKind::quiz);
    CHECK(testing::read_file(path() / "a.html").find("&lt;b&gt;") != std::string::npos);
    CHECK(state.unsaved());
    testing::write_file(path() / "b.html", "<p>Mine");
    CHECK_THROWS_AS(session.save(path() / "b.html"), Error);
}

}  // namespace
}  // namespace ivory::session
