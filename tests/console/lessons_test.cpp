// Exploring openings, shapes and glyphs, studies, and paging.

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <string>

#include "notation/words.hpp"
#include "support/files.hpp"
#include "test_console.hpp"

namespace ivory::testing {
namespace {

struct LessonFiles {
    ScratchFolder folder;
    TestConsole user;

    /// Its name in quotes.
    std::string file_with(std::string_view name, std::string_view text) const {
        write_file(folder / name, text);
        return '"' + (folder / name).string() + '"';
    }
};

constexpr std::string_view three_games =
    "[White \"Ann\"]\n[Black \"Bob\"]\n\n1. d4 Nf6 2. Nf3 d5 3. c4 1-0\n\n"
    "[White \"Bob\"]\n[Black \"Cy\"]\n\n1. Nf3 d5 2. d4 Nf6 3. c4 1/2-1/2\n\n"
    "[White \"Cy\"]\n[Black \"Ann\"]\n\n1. d4 a5 0-1\n";

TEST_CASE_FIXTURE(LessonFiles, "explore lists the moves and the games of the position on view") {
    const std::string club = file_with("our club.pgn", three_games);
    CHECK(has(user.type("games here").errors, "explore FILE"));
    CHECK(user.type("explore " + club).out == "Exploring 3 games of our club.pgn.\n");
    CHECK(user.type("book").out == "d4     2   50%\nNf3    1   50%\n");
    user.type("study;d4;d5;Nf3;Nf6");
    CHECK(user.type("book").out == "c4     2   75%\n");
    CHECK(user.type("games here").out.ends_with("\n2 games.\n"));
    CHECK(user.type("games here cy").out.starts_with("     2  Bob"));

    CHECK(has(user.type("explore " + club + " white Dee").errors, "has no game with Dee as White"));
    CHECK(has(user.type("explore " + club + " Ann").errors, "the usage is"));
    CHECK(user.type("explore " + club + " WHITE ann;book").out.ends_with("c4     1  100%\n"));
    CHECK(has(user.type("explore off;book").errors, "there is no opening book"));
}

TEST_CASE_FIXTURE(LessonFiles, "a rated opponent opens as the chosen player does") {
    const std::string club = file_with("club.pgn", three_games);
    SUBCASE("chosen first") { user.type("explore " + club + " black Ann;set book " + club); }
    SUBCASE("chosen last") { user.type("set book " + club + ";explore " + club + " black Ann"); }
    SUBCASE("at once") { user.type("set book " + club + " black Ann"); }
    CHECK(user.type("set book").out.ends_with("club.pgn\n"));
    for (int game = 0; game < 6; ++game)
        CHECK(has(user.type("new human elo1500;d4;move").out, "Black plays a5."));
}

TEST_CASE_FIXTURE(LessonFiles, "arrows, circles and glyphs are set, shown and saved") {
    const std::string lesson = file_with("lesson.pgn", "");
    CHECK(user.type("study;e4;arrow Nf6 red;arrow g1 f3 f1-c4;circle e4 d5 Yellow;circle d5 y;mark += !")
              .errors.empty());
    CHECK(user.type("history").out == "1. e4! +=\n");
    CHECK(user.type("prev;next")
              .out.ends_with(
                  "Drawn: yellow circle e4, red arrow g8-f6, green arrow g1-f3, green arrow f1-c4\n"));
    user.type("save " + lesson);
    const std::string saved = read_file(folder / "lesson.pgn");
    CHECK_MESSAGE(has(saved, "e4 $1 $14 {[%csl Ye4]} {[%cal Rg8f6,Gg1f3,Gf1c4]}"), saved);

    CHECK(user.type("mark +-;mark -;history").out == "1. e4 +-\n");
    CHECK(user.type("mark -;arrow -;prev;next").out.ends_with("Drawn: yellow circle e4\n"));
    CHECK(has(user.type("revert;prev;next").out, "red arrow"));
    for (const char* line : {"arrow e2", "circle red", "circle z9", "mark +"})
        CHECK_FALSE(user.type(line).errors.empty());
}

TEST_CASE_FIXTURE(LessonFiles, "a study lists its chapters, and one from a FEN opens at its start") {
    const std::string fen = "6k1/5ppp/8/8/8/8/8/R5K1 w - - 0 1";
    const std::string study = file_with(
        "study.pgn",
        fmt::format("[Event \"Mates: One\"]\n[ChapterName \"Back rank\"]\n[FEN \"{}\"]\n\n1. Ra8# *\n\n"
                    "[Event \"Mates: Fool's\"]\n\n1. f3 e5 *\n",
                    fen));
    CHECK(user.type("games " + study).out == "     1  Back rank\n     2  Mates: Fool's\n2 games.\n");
    CHECK(user.type("load " + study).out.ends_with("At the start.\n"));
    CHECK(user.fen() == fen + '\n');

    const std::string adjourned = file_with("adjourned.pgn", "");
    user.type("fen " + fen + ";game human human;Kf1;save " + adjourned + ";load " + adjourned + ";h6");
    CHECK(user.type("history").out == "1. Kf1 h6\n");
}

TEST_CASE_FIXTURE(LessonFiles, "a long history comes a screenful at a time, and no line ends inside a move") {
    std::string pgn = "1. e4";
    for (int note = 0; note < 90; ++note)
        pgn += fmt::format(" {{{}. Qh5 is met by ({}... g6) as always}}", note, note);
    TestConsole person{at_terminal()};
    std::string screens;
    person.type("load " + file_with("long.pgn", pgn + " *"));
    int pages = 0;
    for (std::string page = person.type("history").out;; page = person.collect().out) {
        CHECK(count_of(page, "\n") <= 22);
        screens += page;
        if (++pages > 9 || !has(person.console.prompt(), "Enter shows more")) break;
        person.console.feed("", 0);
    }
    CHECK(pages == 3);
    CHECK(count_of(screens, "always") == 90);
    for (const std::string_view line : notation::split_at(screens, '\n')) {
        CHECK(console::width_of(line) < 80);
        CHECK_FALSE(line.ends_with('.'));
    }
    person.type("history;fen");
    CHECK_FALSE(has(person.console.prompt(), "more"));
}

}  // namespace
}  // namespace ivory::testing
