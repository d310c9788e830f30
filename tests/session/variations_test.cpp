#include <doctest/doctest.h>

#include <chrono>
#include <sstream>
#include <string>

#include "chess/rules.hpp"
#include "formats/pgn/reader.hpp"
#include "formats/pgn/writer.hpp"
#include "platform/error.hpp"
#include "platform/random.hpp"
#include "session/movetext.hpp"
#include "session/test_session.hpp"
#include "support/files.hpp"

namespace ivory::session {
namespace {

using namespace std::chrono_literals;
using formats::Nag;

struct Study : testing::TestSession {
    void load(const std::string& pgn) {
        std::istringstream in{pgn};
        formats::PgnReader reader{in, "test"};
        REQUIRE(reader.next_game());
        session.document.load(reader.read());
    }
    std::string text() const { return to_text(movetext(session.tree())); }
    std::string pgn() const { return formats::to_pgn(session.document.record()); }
    void review() {
        session.analysis.request_review({.time_per_game = {}, .nodes = 2000});
        session.wait();
    }
    void attempt(std::string_view move) {
        play(move);
        session.wait();
    }
};

TEST_CASE_FIXTURE(Study, "a move while looking back follows the game, or starts a variation") {
    start();
    play("e2e4 e7e5 g1f3");
    session.cursor.back(2);
    play("e7e5");
    CHECK_FALSE(session.cursor.in_variation());
    play("f2f4 e5f4");
    CHECK(session.cursor.in_variation());
    session.cursor.back();
    play("d7d5");
    CHECK(text() == "1. e4 e5 2. Nf3 (2. f4 exf4 (2... d5))");
    CHECK(plies() == 3);

    session.cursor.back(99);
    session.cursor.forward(99);
    CHECK_FALSE(session.cursor.looking_back());
    play("b8c6");
    CHECK(plies() == 4);
}

TEST_CASE_FIXTURE(Study, "moves after the end leave the result alone, and load where they were") {
    start();
    play("e2e4");
    session.play.resign();
    play("e7e5 g1f3");
    CHECK(verdict() == "White wins!");
    CHECK(score() == "1-0");
    CHECK(pgn().ends_with("1. e4 (1. e4 e5 2. Nf3) 1-0\n\n"));
    load(pgn());
    play("e7e5");
    CHECK(text() == "1. e4 (1... e5 2. Nf3)");
    CHECK_FALSE(session.document.unsaved());
}

TEST_CASE_FIXTURE(Study, "a game without moves saves its first variation as the main line") {
    start();
    session.play.resign();
    play("e2e4");
    CHECK(pgn().ends_with("\n1. e4 0-1\n\n"));
}

TEST_CASE_FIXTURE(Study, "a computer's move leaves a variation on view") {
    start("human", "computer1");
    play("e2e4");
    session.cursor.back();
    play("d2d4 d7d5");
    session.play.request_move();
    session.wait();
    CHECK(plies() == 2);
    CHECK(notation::to_uci(session.cursor.last_move()) == "d7d5");
}

TEST_CASE_FIXTURE(Study, "promote raises a variation by one level, and prune deletes it") {
    load("1. e4 e5 (1... c5 2. Nf3 (2. c3 d5)) 2. Nf3 1-0");
    CHECK_THROWS_WITH(session.cursor.promote(), "the main line is on view, not a variation");
    CHECK_THROWS_AS(session.cursor.prune(), Error);
    session.cursor.go_to_ply(1);
    play("c7c5 c2c3");
    session.cursor.promote();
    CHECK(text() == "1. e4 e5 (1... c5 2. c3 (2. Nf3) 2... d5) 2. Nf3");
    CHECK(verdict() == "White wins!");

    session.cursor.promote();
    CHECK(pgn().ends_with("1. e4 c5 (1... e5 2. Nf3) 2. c3 (2. Nf3) 2... d5 *\n\n"));
    CHECK(session.cursor.ply() == 3);
    CHECK(plies() == 4);

    session.cursor.go_to_ply(1);
    play("e7e5");
    session.cursor.promote();
    CHECK(verdict() == "White wins!");
    session.cursor.go_to_ply(1);
    play("c7c5 c2c3");
    session.cursor.prune();
    CHECK(text() == "1. e4 e5 2. Nf3");
    CHECK(session.cursor.ply() == 1);
}

TEST_CASE_FIXTURE(Study, "a promoted mate earns no points, and a computer does not play on unasked") {
    session.play.set_auto_reply(true);
    start();
    play("f2f3 e7e5 e2e4");
    session.play.resign();
    session.play.set_seats({parse_seat("human"), parse_seat("computer1")});
    session.cursor.back();
    play("g2g4");
    SUBCASE("unfinished") {
        session.cursor.promote();
        CHECK_FALSE(session.busy());
    }
    SUBCASE("mate") {
        play("d8h4");
        session.cursor.promote();
        CHECK(verdict() == "Checkmate! Black wins!");
    }
    CHECK(score() == "0-0");
}

TEST_CASE_FIXTURE(Study, "comments and marks are edited, and commands in comments stay") {
    load("1. e4 $1 $14 {[%clk 0:05:00] Best by test.} *");
    CHECK(text() == "1. e4! {Best by test.}");
    session.cursor.set_mark(Nag::interesting);
    session.cursor.set_comment("Or is it?");
    session.cursor.add_comment("Yes.");
    CHECK(session.document.has_unsaved_notes());
    CHECK(pgn().ends_with("1. e4 $5 $14 {[%clk 0:05:00] Or is it?} {Yes.} *\n\n"));
    session.cursor.set_mark(std::nullopt);
    session.cursor.set_comment("");
    session.cursor.back();
    CHECK_THROWS_AS(session.cursor.set_mark(Nag::good), Error);
    session.cursor.add_comment("A game.");
    CHECK(text() == "{A game.} 1. e4");
}

TEST_CASE("whatever is done to a game, it loads as it was saved") {
    Random random{5};
    for (int round = 0; round < 20; ++round) {
        Study study;
        Session& session = study.session;
        study.start();
        study.play("e2e4");
        for (int step = 0; step < 60; ++step) {
            const MoveList moves = legal_moves(session.cursor.position());
            const auto action = random.below(14);
            if (action < 7 && !moves.empty()) session.enter_move(moves[random.below(moves.size()) % 3]);
            if (action == 7 || action == 8) session.cursor.back(1 + static_cast<int>(random.below(3)));
            if (action == 9) session.cursor.add_comment("note");
            if (action == 10 && session.cursor.in_variation()) session.cursor.promote();
            if (action == 11 && session.cursor.in_variation()) session.cursor.prune();
            if (action == 12 && study.plies() > 1) session.play.undo();
            if (action == 13 && session.play.can_redo()) session.play.redo();
            REQUIRE(session.tree().game_to(session.tree().end()).position() == session.play.position());
            REQUIRE(session.tree().game_to(session.cursor.node()).position() == session.cursor.position());
        }
        const std::string saved = study.pgn();
        const std::string shown = study.text();
        study.load(saved);
        CHECK(study.pgn() == saved);
        CHECK(study.text() == shown);
    }
}

TEST_CASE_FIXTURE(Study, "variations nest no deeper than a file may") {
    start();
    const auto branch = [&] {
        const MoveList moves = legal_moves(session.cursor.position());
        std::vector<Move> knight_moves;
        for (const Move move : moves) {
            if (session.cursor.position()[move.from()].type() == PieceType::knight &&
                !session.cursor.position().is_capture(move) && (move.to().rank() < 3 || move.to().rank() > 4))
                knight_moves.push_back(move);
        }
        session.enter_move(knight_moves.at(0));
        session.cursor.back();
        session.enter_move(knight_moves.at(1));
    };
    for (std::size_t depth = 0; depth < formats::deepest_variation; ++depth) branch();
    CHECK_THROWS_AS(branch(), Error);
    CHECK_NOTHROW(load(pgn()));
}

TEST_CASE_FIXTURE(Study, "a review is written into the game, beside the user's notes") {
    load("1. f3 e5 2. g4 $5 {my idea} Qh4# 0-1");
    session.cursor.go_to_ply(1);
    play("d7d5");
    review();
    CHECK(text().find("2. g4!? {my idea} {Blunder: ") != std::string::npos);
    CHECK(text().find("allows mate in 1") != std::string::npos);
    CHECK(notation::to_uci(session.cursor.last_move()) == "d7d5");
    const std::string once = pgn();
    review();
    CHECK(pgn() == once);
}

TEST_CASE_FIXTURE(Study, "retry refutes a bad move, accepts a good one, and goes on") {
    load("[FEN \"6k1/5ppp/8/8/8/8/5PPP/R5K1 w - - 0 1\"] 1. Kf1 Kh8 2. Ke1 *");
    session.retry.begin(Colour::white, {.time_per_game = {}, .nodes = 5000});
    session.wait();
    REQUIRE(session.retry.awaits_move());
    const int total = session.retry.problem()->total;
    CHECK(total == 2);
    CHECK(session.cursor.ply() == 0);

    const std::string before = text();
    attempt("a1a2");
    CHECK_FALSE(session.retry.attempt()->accepted);
    CHECK(text() == before);
    attempt("a1a8");
    CHECK(session.retry.problem()->solved);
    session.retry.next();
    CHECK(session.cursor.ply() == 2);

    SUBCASE("to the end") {
        session.retry.reveal();
        CHECK(notation::to_uci(session.cursor.last_move()) == "a1a8");
        session.retry.next();
        CHECK(heard<RetryEnded>().at(0).solved == 1);
    }
    SUBCASE("until the game changes") { session.play.undo(); }
    CHECK_FALSE(session.retry.active());
    CHECK_FALSE(session.document.has_unsaved_notes());
}

TEST_CASE_FIXTURE(Study, "the threat is the best move after a pass") {
    session.engines.set_thinking_time(20ms);
    load("1. e4 e5 2. Bc4 Nc6 3. Qh5 *");
    session.analysis.request_threat();
    session.wait();
    CHECK(notation::to_uci(session.analysis.threat()) == "h5f7");
    play("a7a6 c4f7");
    CHECK_FALSE(session.analysis.threat());
    CHECK_THROWS_AS(session.analysis.request_threat(), Error);
}

TEST_CASE_FIXTURE(Study, "engine settings take effect, or else change nothing") {
    const EngineSettings chosen{.threads = 2, .hash_megabytes = 2, .lines = 3};
    session.engines.set_settings(chosen);
    session.analysis.analyse(50ms);
    session.wait();
    CHECK(session.analysis.result()->report.lines.size() == 3);

    const testing::ScratchFolder folder;
    CHECK_THROWS_AS(session.engines.set_settings({.threads = 0}), Error);
    CHECK_THROWS_AS(session.engines.set_settings({.book = folder / "none.bin"}), Error);
    CHECK_THROWS_AS(session.engines.set_settings({.tablebases = folder.path().string()}), Error);
    CHECK(session.engines.settings() == chosen);
}

TEST_CASE("an opening is named by the last position that has a name") {
    const testing::ScratchFolder folder;
    testing::write_file(
        folder / "eco.pgn",
        "[ECO \"C44\"]\n[Opening \"King's knight\"]\n[Variation \"main\"]\n1. e4 e5 2. Nf3 Nc6 *\n");
    testing::TestSession fixture{{.openings = formats::OpeningNames{folder / "eco.pgn"}}};
    fixture.start();
    fixture.play("g1f3 b8c6 e2e4");
    CHECK(fixture.session.cursor.opening() == nullptr);
    fixture.play("e7e5 a2a3");
    CHECK(fixture.session.cursor.opening()->text() == "C44 King's knight, main");

    testing::write_file(folder / "games.pgn", "1. e4 *");
    CHECK_THROWS_AS(formats::OpeningNames{folder / "games.pgn"}, Error);
}

}  // namespace
}  // namespace ivory::session
