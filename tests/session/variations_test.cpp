#include <doctest/doctest.h>

#include <chrono>
#include <string>
#include <vector>

#include "chess/rules.hpp"
#include "platform/error.hpp"
#include "session/cursor.hpp"
#include "session/edits.hpp"
#include "session/play.hpp"
#include "session/test_session.hpp"
#include "session/wording.hpp"
#include "support/files.hpp"

namespace ivory::session {
namespace {

using namespace std::chrono_literals;
using formats::Nag;

struct Study : testing::TestSession {
    void review() {
        session.request_review({.time_per_game = {}, .nodes = 2000});
        session.wait();
    }
};

TEST_CASE_FIXTURE(Study, "a move while looking back follows the game, or starts a variation") {
    start();
    play("e2e4 e7e5 g1f3");
    session.apply(step, -2);
    play("e7e5");
    CHECK_FALSE(state.in_variation());
    play("f2f4 e5f4");
    CHECK(state.in_variation());
    session.apply(step, -1);
    play("d7d5");
    CHECK(text() == "1. e4 e5 2. Nf3 (2. f4 exf4 (2... d5))");
    CHECK(plies() == 3);

    session.apply(step, -99);
    session.apply(step, 99);
    CHECK_FALSE(state.looking_back());
    play("b8c6");
    CHECK(plies() == 4);
}

TEST_CASE_FIXTURE(Study, "moves after the end leave the result alone, and load where they were") {
    start();
    play("e2e4");
    session.apply(resign, std::nullopt);
    play("e7e5 g1f3");
    CHECK(verdict() == "White wins!");
    CHECK(score() == "1-0");
    CHECK(pgn().ends_with("1. e4 (1. e4 e5 2. Nf3) 1-0\n\n"));
    load_text(pgn());
    play("e7e5");
    CHECK(text() == "1. e4 (1... e5 2. Nf3)");
    CHECK_FALSE(state.unsaved());
}

TEST_CASE_FIXTURE(Study, "a game without moves saves its variation as its moves") {
    start();
    session.apply(resign, std::nullopt);
    play("e2e4");
    CHECK(pgn().ends_with("\n1. e4 0-1\n\n"));
}

TEST_CASE_FIXTURE(Study, "a computer's move leaves a variation on view") {
    start("human", "computer1");
    play("e2e4");
    session.apply(step, -1);
    play("d2d4 d7d5");
    session.apply(request_move);
    session.wait();
    CHECK(plies() == 2);
    CHECK(notation::to_uci(state.last_move()) == "d7d5");
}

TEST_CASE_FIXTURE(Study, "promote raises a variation by one level, and prune deletes it") {
    load_text("1. e4 e5 (1... c5 2. Nf3 (2. c3 d5)) 2. Nf3 1-0");
    CHECK_THROWS_WITH(session.apply(promote), "the main line is on view, not a variation");
    CHECK_THROWS_AS(session.apply(prune), Error);
    session.apply(go_to_ply, 1);
    play("c7c5 c2c3");
    session.apply(promote);
    CHECK(text() == "1. e4 e5 (1... c5 2. c3 (2. Nf3) 2... d5) 2. Nf3");
    CHECK(verdict() == "White wins!");

    session.apply(promote);
    CHECK(pgn().ends_with("1. e4 c5 (1... e5 2. Nf3) 2. c3 (2. Nf3) 2... d5 *\n\n"));
    CHECK(state.ply() == 3);
    CHECK(plies() == 4);

    session.apply(go_to_ply, 1);
    play("e7e5");
    session.apply(promote);
    CHECK(verdict() == "White wins!");
    session.apply(go_to_ply, 1);
    play("c7c5 c2c3");
    session.apply(prune);
    CHECK(text() == "1. e4 e5 2. Nf3");
    CHECK(state.ply() == 1);
}

TEST_CASE_FIXTURE(Study, "a promoted mate earns no points, and a computer does not play on unasked") {
    session.apply(set_auto_reply, true);
    start();
    play("f2f3 e7e5 e2e4");
    session.apply(resign, std::nullopt);
    session.set_seats({parse_seat("human"), parse_seat("computer1")});
    session.apply(step, -1);
    play("g2g4");
    SUBCASE("unfinished") {
        session.apply(promote);
        CHECK_FALSE(session.busy());
    }
    SUBCASE("mate") {
        play("d8h4");
        session.apply(promote);
        CHECK(verdict() == "Checkmate! Black wins!");
    }
    CHECK(score() == "0-0");
}

TEST_CASE_FIXTURE(Study, "comments and marks are edited, and commands in comments stay") {
    load_text("1. e4 $1 $14 {[%clk 0:05:00] Best by test.} *");
    CHECK(text() == "1. e4! += {Best by test.}");
    session.apply(set_mark, Nag::interesting);
    session.apply(set_comment, state.node(), "Or is it?");
    session.apply(add_comment, "Yes.");
    CHECK(state.unsaved());
    CHECK(pgn().ends_with("1. e4 $5 $14 {[%clk 0:05:00] Or is it?} {Yes.} *\n\n"));
    session.apply(set_mark, std::nullopt);
    session.apply(set_comment, state.node(), "");
    session.apply(step, -1);
    CHECK_THROWS_AS(session.apply(set_mark, Nag::good), Error);
    session.apply(add_comment, "A game.");
    CHECK(text() == "{A game.} 1. e4 +=");
}

TEST_CASE_FIXTURE(Study, "revert takes back each kind of edit, the last first") {
    load_text("[Termination \"normal\"] 1. f3 e5 (1... c5 {why} 2. c3) (1... d5) 2. g4 {mine} Qh4# 0-1");
    std::vector<std::string> versions;
    const auto remember = [&] { versions.push_back(pgn()); };
    remember();
    session.apply(step, -1);
    session.apply(set_comment, state.node(), "");
    remember();
    session.apply(set_mark, Nag::brilliant);
    remember();
    session.apply(set_tag, "White", "Ann");
    remember();
    review();
    remember();
    session.apply(go_to_ply, 1);
    play("c7c5");
    session.apply(prune);
    remember();
    play("d7d5");
    session.apply(promote);
    for (; !versions.empty(); versions.pop_back()) {
        CHECK(pgn() != versions.back());
        session.apply(revert);
        CHECK(pgn() == versions.back());
    }
    CHECK(verdict() == "Checkmate! Black wins!");
    CHECK(state.review() == nullptr);
    CHECK_THROWS_WITH(session.apply(revert), "there is no edit to take back");
}

TEST_CASE_FIXTURE(Study, "revert keeps the moves that were made since the edit") {
    start();
    play("e2e4");
    SUBCASE("a comment") {
        session.apply(add_comment, "note");
        play("e7e5");
        session.apply(revert);
        CHECK(text() == "1. e4 e5");
    }
    SUBCASE("a promotion") {
        session.apply(step, -1);
        play("d2d4");
        session.apply(promote);
        play("d7d5");
        session.apply(revert);
        CHECK(text() == "1. e4 (1. d4 d5)");
    }
    SUBCASE("a comment that was removed from a move that was then taken back") {
        session.apply(add_comment, "note");
        session.apply(set_comment, state.node(), "");
        session.apply(undo, 1);
        session.apply(revert);
        CHECK(text() == "(1. e4 {note})");
    }
}

TEST_CASE_FIXTURE(Study, "Ctrl+Z reverts an edit that came after the last move, and otherwise undoes") {
    start("human", "computer1");
    play("e2e4");
    session.apply(step, -1);
    play("d2d4");
    session.apply(prune);
    session.apply(request_move);
    session.wait();
    session.apply(revert_or_undo);
    CHECK(text().starts_with("1. e4 (1. d4) 1... "));
    session.apply(go_to_present);
    session.apply(revert_or_undo);
    CHECK(plies() == 1);
}

TEST_CASE_FIXTURE(Study, "Ctrl+Z after a variation's move takes neither a note nor the game's last move") {
    load_text("1. e4 e5 1-0");
    session.apply(add_comment, "note");
    session.apply(step, -1);
    play("c7c5");
    session.apply(revert_or_undo);
    CHECK(state.node() == state.tree.main_line_node(1));
    CHECK(pgn().ends_with("1. e4 e5 {note} (1... c5) 1-0\n\n"));
}

TEST_CASE_FIXTURE(Study, "a study has no opponent, clock or result") {
    session.apply(set_time_control, TimeControl{1s, 0s});
    session.study();
    session.apply(add_comment, "The {shortest} mate.");
    CHECK(pgn().ends_with("\n{The (shortest) mate.} *\n\n"));
    now += 1h;
    play(testing::fools_mate);
    CHECK(state.phase() == Phase::studying);
    CHECK(pgn().ends_with("2. g4 Qh4# *\n\n"));
    CHECK(score() == "0-0");
    CHECK_THROWS_AS(session.apply(resign, std::nullopt), Error);
    CHECK_THROWS_AS(session.set_seats({}), Error);
    CHECK_THROWS_AS(session.play_from_view(), Error);
}

TEST_CASE_FIXTURE(Study, "play takes the side to move on view, and again starts there once more") {
    CHECK_THROWS_AS(session.play_again(), Error);
    load_text("1. e4 e5 2. Nf3 1-0");
    session.apply(go_to_ply, 1);
    const Position chosen = session.position();
    session.play_from_view(parse_seat("computer1"));
    CHECK(state.seats.only_human() == Colour::black);
    play("c7c5");
    session.wait();
    CHECK(plies() == 2);
    session.play_again();
    CHECK(session.position() == chosen);
    CHECK(state.bottom() == Colour::black);
    session.new_game();
    CHECK(state.tree.start() == Position{});
    CHECK(state.bottom() == Colour::white);
}

TEST_CASE_FIXTURE(Study, "variations nest no deeper than a file may") {
    start();
    const auto branch = [&] {
        const MoveList moves = legal_moves(session.position());
        std::vector<Move> knight_moves;
        for (const Move move : moves) {
            if (session.position()[move.from()].type() == PieceType::knight &&
                !session.position().is_capture(move) && (move.to().rank() < 3 || move.to().rank() > 4))
                knight_moves.push_back(move);
        }
        session.enter_move(knight_moves.at(0));
        session.apply(step, -1);
        session.enter_move(knight_moves.at(1));
    };
    for (std::size_t depth = 0; depth < formats::deepest_variation; ++depth) branch();
    CHECK_THROWS_AS(branch(), Error);
    CHECK_NOTHROW(load_text(pgn()));
}

TEST_CASE_FIXTURE(Study, "a review is written into the game, beside the user's notes") {
    load_text("1. f3 e5 2. g4 {my idea} Qh4# 0-1");
    session.apply(go_to_ply, 1);
    play("d7d5");
    review();
    CHECK(text().find("2. g4?? {my idea} {Blunder: ") != std::string::npos);
    CHECK(text().find("allows mate in 1") != std::string::npos);
    CHECK(notation::to_uci(state.last_move()) == "d7d5");
    const std::string once = pgn();
    review();
    CHECK(pgn() == once);
}

TEST_CASE_FIXTURE(Study, "the threat is the best move after a pass") {
    session.set_thinking_time(20ms);
    load_text("1. e4 e5 2. Bc4 Nc6 3. Qh5 *");
    session.request_threat();
    session.wait();
    CHECK(notation::to_uci(state.threat()) == "h5f7");
    play("a7a6 c4f7");
    CHECK_FALSE(state.threat());
    CHECK_THROWS_AS(session.request_threat(), Error);
}

TEST_CASE_FIXTURE(Study, "engine settings take effect, or else change nothing") {
    const EngineSettings chosen{.threads = 2, .hash_megabytes = 2, .lines = 3};
    session.set_settings(chosen);
    search::Limits limits;
    limits.depth = 4;
    session.analyse(limits);
    session.wait();
    CHECK(state.analysis()->report.lines.size() == 3);

    const testing::ScratchFolder folder;
    CHECK_THROWS_AS(session.set_settings({.threads = 0}), Error);
    CHECK_THROWS_AS(session.set_settings({.book = folder / "none.bin"}), Error);
    CHECK_THROWS_AS(session.set_settings({.tablebases = folder.path().string()}), Error);
    CHECK(session.settings() == chosen);
}

TEST_CASE("an opening is named by the last position that has a name") {
    const testing::ScratchFolder folder;
    testing::write_file(
        folder / "eco.pgn",
        "[ECO \"C44\"]\n[Opening \"King's knight\"]\n[Variation \"main\"]\n1. e4 e5 2. Nf3 Nc6 *\n");
    testing::TestSession fixture{{.openings = formats::OpeningNames{folder / "eco.pgn"}}};
    fixture.start();
    fixture.play("g1f3 b8c6 e2e4");
    CHECK(opening_on_view(fixture.session) == "");
    fixture.play("e7e5 a2a3");
    CHECK(opening_on_view(fixture.session) == "C44 King's knight, main");

    testing::write_file(folder / "games.pgn", "1. e4 *");
    CHECK_THROWS_AS(formats::OpeningNames{folder / "games.pgn"}, Error);
}

}  // namespace
}  // namespace ivory::session
